#include <memory>

#include <fmt/format.h>

#include "analysis/render/render.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/cli/command.hpp"
#include "runner/cli/console.hpp"
#include "runner/query/export.hpp"
#include "runner/query/extract.hpp"
#include "runner/query/game_files.hpp"
#include "runner/query/move_changes.hpp"
#include "runner/query/report.hpp"
#include "runner/query/selection.hpp"
#include "runner/query/status.hpp"
#include "runner/query/verify.hpp"
#include "runner/run/merge.hpp"
#include "runner/system/signals.hpp"
#include "runner/system/wording.hpp"

namespace plyscale {
namespace {

Option output_option(fs::path& out) {
  return text("-o,--output", "OUT", out, "write there, and not to standard output");
}
Option only_option(std::vector<std::string>& only) {
  return list(
      "--only", "SPEC", only,
      "keep these games, agents, seed=N, opening=O or adjudicate=A; takes sweeps, may be repeated");
}

/// Where a command reads, and where and how it writes.
struct Files {
  fs::path results;
  fs::path output;
  std::string format;  ///< If empty, the output's extension.

  bool is_format(std::string_view name) const {
    return format.empty() ? output.extension() == "." + std::string(name) : format == name;
  }
};

double width_named(const std::string& name) {
  if (name == "column") return analysis::column_width;
  if (name == "page") return analysis::page_width;
  constexpr int narrowest = 60, widest = 500;
  const std::optional<Decimal> mm =
      Decimal::parse(name.ends_with("mm") ? name.substr(0, name.size() - 2) : name);
  if (mm && *mm >= narrowest && *mm <= widest) return mm->real() * analysis::units_per_mm;
  throw BadInput("--width must be column, page, or {} to {} millimetres, not {}", narrowest, widest,
                 in_quotes(name));
}

struct ReportCommand : Files {
  ReportOptions options;
  bool full = false;
  std::uint64_t changes = 0;
  fs::path figures;
  std::optional<double> width;
  analysis::FigureOptions style;

  int run(const Catalog& catalog) {
    if (figures.empty() && (width || !style.picks.empty() || !style.columns.empty()))
      throw BadInput("--pick, --columns and --width need --figures DIR");
    const Results stored = open_results(results, console());
    Output out(output);
    analysis::Report report = report_on(stored, options, console());
    if (changes > 0) {
      add_move_changes(report, changes, stored,
                       Selection(stored.tables(), options.only, {}).entries(stored), catalog,
                       console());
    }
    if (const std::string complaint = analysis::complaint_about(style, report); !complaint.empty())
      throw BadInput("{}", complaint);
    if (is_format("json")) {
      analysis::write_json(report, [&](std::string_view text) { out.write(text); });
    } else if (is_format("html")) {
      out.write(analysis::to_html(report));
    } else {
      out.write(full ? analysis::to_full_text(report) : analysis::to_text(report));
    }
    out.close();
    if (figures.empty()) return exit_done;
    make_folder(figures);
    style.width = width.value_or(style.width);
    analysis::write_figures(report, style, [&](const analysis::Artifact& artifact) {
      print(artifact.content, figures / artifact.file_name);
    });
    return exit_done;
  }
};

struct ExportCommand : Files {
  ExportOptions options;
  bool per_move = false;

  int run(const Catalog& catalog) {
    const bool is_game_file = is_format("pgn") || is_format("sgf");
    if (per_move && (is_game_file || options.accuracy || options.cpu_seconds))
      throw BadInput(
          "--per-move needs --format csv or jsonl, without --accuracy and --cpu-seconds");
    if (is_game_file && (options.accuracy || options.cpu_seconds))
      throw BadInput("--accuracy and --cpu-seconds need --format csv or jsonl");
    if (is_game_file && !options.columns.empty())
      throw BadInput("--columns needs --format csv or jsonl");
    const Results stored = open_results(results, console());
    Output out(output);
    const TextSink sink = [&](std::string_view text) { out.write(text); };
    options.encoder = is_format("jsonl") ? json_lines_encoder : csv_encoder;
    if (is_game_file) {
      export_games(stored, is_format("pgn") ? "pgn" : "sgf", options.only, catalog, sink,
                   console());
    } else if (per_move) {
      export_moves(stored, options, catalog, sink, console());
    } else {
      export_matches(stored, options, sink, console());
    }
    out.close();
    return exit_done;
  }
};

Command status_command() {
  const auto file = std::make_shared<fs::path>();
  return {"status",
          "Show progress, rate and time left",
          {file_argument(*file)},
          [file](const Context&) {
            print(status_of(*file, console()).text());
            return exit_done;
          }};
}

Command report_command() {
  const auto o = std::make_shared<ReportCommand>();
  return {
      "report",
      "Tell who is stronger, and what more depth or time buys",
      {file_argument(o->results),
       choice("--format", o->format, {"text", "json", "html"}, "(default: as OUT ends, or text)"),
       output_option(o->output),
       only_option(o->options.only),
       text("--anchor", "SPEC", o->options.anchor, "the agent that is rated 0"),
       flag("--full", o->full, "leave nothing out of the text, however long it gets"),
       number("--changes", o->changes, 1, 1'000'000,
              "search N stored positions to see how often a larger budget changes the move"),
       text("--figures", "DIR", o->figures,
            "also write figures as SVG, PDF and PNG, and tables as CSV and LaTeX"),
       comma_list("--pick", "NAMES", o->style.picks,
                  "write only these, such as ratings.tex,elo-by-*"),
       comma_list("--columns", "NAMES", o->style.columns,
                  "keep only these columns, such as agent,elo"),
       {"--width", "W", "of the figures: column, page (the default) or millimetres",
        [o = o.get()](const std::string& value) { o->width = width_named(value); }}},
      [o](const Context& context) { return o->run(context.catalog); }};
}

Command extract_command() {
  const auto o = std::make_shared<Files>();
  return {"extract",
          "Write the jobs of a results file, with their books, rule sheets and models",
          {file_argument(o->results), text("DIR", "", o->output, "the folder for them").required()},
          [o](const Context&) {
            for (const fs::path& path :
                 extract_jobs(open_results(o->results, console()), o->output, console()))
              print(printable(path.string()) + '\n');
            return exit_done;
          }};
}

Command export_command() {
  const auto o = std::make_shared<ExportCommand>();
  return {"export",
          "Write a row per match, or the games as PGN or SGF",
          {file_argument(o->results),
           choice("--format", o->format, {"csv", "jsonl", "pgn", "sgf"},
                  "(default: as OUT ends, or csv)"),
           output_option(o->output), only_option(o->options.only),
           comma_list("--columns", "NAMES", o->options.columns,
                      "keep only these columns, such as agent,score"),
           flag("--per-move", o->per_move, "a row per decision instead"),
           flag("--accuracy", o->options.accuracy, "a row per graded move instead"),
           flag("--cpu-seconds", o->options.cpu_seconds,
                "add the CPU time of each seat as last columns")},
          [o](const Context& context) { return o->run(context.catalog); }};
}

Command merge_command() {
  const auto o = std::make_shared<MergeOptions>();
  return {
      "merge",
      "Join results files",
      {list("FILE", "", o->files, "the files to join").required(),
       text("-o,--output", "OUT", o->output, "the joined file; what it holds is kept").required(),
       choice("--keep", o->keep, {"first", "last"},
              "whose game stays where two differ under one key"),
       mix_hardware_flag(o->mix_hardware)},
      [o](const Context&) {
        catch_stop_signals();
        const std::uint64_t matches = merge_results(*o, console());
        note(fmt::format("{} holds {}", o->output.string(), show_matches(matches)));
        return exit_done;
      }};
}

Command verify_command() {
  struct Options {
    fs::path file;
    std::uint64_t sample = 0;
  };
  const auto o = std::make_shared<Options>();
  return {"verify",
          "Check stored matches against the rules, and play them again",
          {file_argument(o->file),
           number("--sample", o->sample, 1, INT64_MAX, "check only this many matches")},
          [o](const Context& context) {
            const Verification found =
                verify_results(o->file, o->sample, context.catalog, console());
            print(found.text());
            return found.differences == 0 ? exit_done : exit_failed;
          }};
}

}  // namespace

std::vector<Command> results_commands() {
  return {status_command(), report_command(), export_command(), extract_command(),
          merge_command(),  verify_command(), replay_command()};
}

}  // namespace plyscale
