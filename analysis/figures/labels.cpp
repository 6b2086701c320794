#include "analysis/figures/labels.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "analysis/figures/canvas.hpp"
#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

constexpr std::string_view word_breaks = " ,()/";
constexpr int least_context = 7;

/// Each whole label, with what a figure writes for it.
using ShortForms = std::map<std::string, std::string>;

/// The groups of labels that have one short form.
std::vector<std::vector<std::string>> clashes_in(const ShortForms& forms) {
  std::map<std::string, std::vector<std::string>> by_form;
  for (const auto& [label, form] : forms) by_form[form].push_back(label);
  std::vector<std::vector<std::string>> clashes;
  for (const auto& [form, labels] : by_form) {
    if (labels.size() > 1) clashes.push_back(labels);
  }
  return clashes;
}

/// Keeps the words in which the labels differ, and shortens what they share before and after them.
void keep_differences(const std::vector<std::string>& labels, int width, ShortForms& forms) {
  std::string_view start = labels.front();
  for (const std::string& label : labels)
    start = {start.begin(), std::ranges::mismatch(start, label).in1};
  start = start.substr(0, start.find_last_of(word_breaks) + 1);

  std::string_view end = std::string_view(labels.front()).substr(start.size());
  for (const std::string& label : labels) {
    while (!std::string_view(label).substr(start.size()).ends_with(end)) end.remove_prefix(1);
  }
  end.remove_prefix(std::min(end.find_first_of(word_breaks), end.size()));

  const auto middle = [&](const std::string& label) {
    return label.substr(start.size(), label.size() - start.size() - end.size());
  };
  int room = width;
  for (const std::string& label : labels) room = std::min(room, width - columns(middle(label)));
  const int context = std::max(room / 2, least_context);
  for (const std::string& label : labels)
    forms[label] = shortened(start, context) + middle(label) + shortened(end, context);
}

/// A spec, taken apart. An inner spec's arguments count as the outer one's.
struct Parts {
  std::string name;
  std::vector<std::string> arguments;

  explicit Parts(const std::string& label) : name(label.substr(0, label.find('('))) {
    const bool is_spec = label.ends_with(')') && label.find_first_of(" '\"") == std::string::npos;
    if (!is_spec) name = label;
    for (std::size_t at = name.size(), end = 0; at + 1 < label.size(); at = end) {
      end = label.find_first_of("(,)", at + 1);
      if (end > at + 1 && label[end - 1] != '*')
        arguments.push_back(label.substr(at + 1, end - at - 1));
    }
  }
};

std::string joined(std::string text, const std::vector<std::string>& words) {
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

double widest_of(const std::vector<std::string>& texts) {
  double widest = 0;
  for (const std::string& text : texts) widest = std::max(widest, text_width(text));
  return widest;
}

}  // namespace

std::vector<std::string> shortened_apart(const std::vector<std::string>& labels, int width) {
  ShortForms forms;
  for (const std::string& label : labels) forms[printable(label)] = shortened(label, width);
  for (const auto& clash : clashes_in(forms)) keep_differences(clash, width, forms);
  // Labels of different groups may have become alike. Whole labels never are.
  for (auto clashes = clashes_in(forms); !clashes.empty(); clashes = clashes_in(forms)) {
    for (const auto& clash : clashes) {
      for (const std::string& label : clash) forms[label] = label;
    }
  }
  std::vector<std::string> written;
  written.reserve(labels.size());
  for (const std::string& label : labels) written.push_back(forms[printable(label)]);
  return written;
}

Differences differences_of(const std::vector<std::string>& labels) {
  const std::vector<Parts> all(labels.begin(), labels.end());
  std::map<std::string, std::vector<std::string>> common;  // By name.
  for (const auto& [name, arguments] : all) {
    std::erase_if(
        common.try_emplace(name, arguments).first->second,
        [&own = arguments](const std::string& one) { return std::ranges::count(own, one) == 0; });
  }
  const bool is_one_kind = common.size() == 1;
  // Among other kinds there is no heading to say the rest of an agent that is alone.
  for (auto& [name, arguments] : common) {
    if (!is_one_kind && std::ranges::count(all, name, &Parts::name) == 1) arguments.clear();
  }
  Differences found{is_one_kind ? joined(common.begin()->first, common.begin()->second) : ""};
  for (auto [name, arguments] : all) {
    std::erase_if(arguments, [&shared = common[name]](const std::string& one) {
      return std::ranges::count(shared, one) > 0;
    });
    found.own.push_back(joined(is_one_kind ? "" : name, arguments));
    if (found.own.back().empty()) found.own.back() = "default";
  }
  const auto distinct = [](const auto& texts) {
    return std::set(texts.begin(), texts.end()).size();
  };
  return distinct(found.own) == distinct(labels) ? found : Differences{.own = labels};
}

std::string fitted(const std::string& text, double width) {
  return fitted_apart({text}, width).front();
}

std::vector<std::string> fitted_apart(const std::vector<std::string>& labels, double width) {
  constexpr double narrow_letter = 0.3 * font_size;
  for (int most = static_cast<int>(width / narrow_letter);; most = most * 15 / 16) {
    std::vector<std::string> texts = shortened_apart(labels, std::max(most, least_context));
    if (most <= least_context || widest_of(texts) <= width) return texts;
  }
}

Differences row_labels(const std::vector<std::string>& labels, double width) {
  if (widest_of(labels) <= width) return {.own = labels};
  Differences found = differences_of(labels);
  if (found.shared.empty() || labels.size() == 1) found = {.own = labels};
  found.own = fitted_apart(found.own, width);
  return found;
}

}  // namespace plyscale::analysis
