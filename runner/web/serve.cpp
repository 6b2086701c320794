#include "runner/web/serve.hpp"

#include <utility>

#include <unistd.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"
#include "runner/http/server.hpp"
#include "runner/job/loaded_plan.hpp"
#include "runner/query/status.hpp"
#include "runner/store/model_file.hpp"
#include "runner/store/segments.hpp"
#include "runner/system/host.hpp"
#include "runner/web/guard.hpp"
#include "runner/web/limits.hpp"
#include "runner/web/routes.hpp"
#include "runner/web/token.hpp"

namespace plyscale::web {
namespace {

Reply reply_to(Request request, const Guard& guard, const Routes& routes) {
  if (request.delivery == http::Delivery::too_large) return {Code::too_large};
  if (request.delivery != http::Delivery::whole) return {Code::bad_request};
  if (const auto refusal = guard.turn_away(request)) return *refusal;
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST")
    return {Code::not_found};
  request.path.erase(0, guard.root().size());
  return routes(request);
}

http::Response response_of(Reply reply) {
  http::Headers headers{{"Cache-Control", "no-store"},
                        {"Content-Security-Policy", std::string(reply.policy)},
                        {"Content-Type", std::string(reply.type)},
                        {"Cross-Origin-Opener-Policy", "same-origin"},
                        {"Cross-Origin-Resource-Policy", "same-origin"},
                        {"Referrer-Policy", "no-referrer"},
                        {"X-Content-Type-Options", "nosniff"}};
  if (!reply.location.empty()) headers["Location"] = reply.location;
  return {static_cast<int>(reply.code), std::move(reply.body), std::move(headers)};
}

IpAddress address_to_bind(const std::string& text) {
  const auto address = IpAddress::parse(text == "localhost" ? "127.0.0.1" : text);
  if (!address)
    throw BadInput("--bind takes an IP address, such as 127.0.0.1, and not {}", in_quotes(text));
  return *address;
}

std::vector<Setting> offered_sheets(const std::vector<std::string>& files, const Catalog& catalog,
                                    const Notices& notices) {
  std::vector<Setting> sheets;
  sheets.reserve(files.size());
  for (const std::string& file : files)
    sheets.push_back(named_game(catalog, fmt::format("gdl(file={})", spell_value(file)), notices));
  return sheets;
}

/// Refuses now what would otherwise fail when someone has played a match to save.
void check_files(const ServeOptions& options, const Notices& notices) {
  if (!options.file.empty() && options.file != options.output) status_of(options.file, notices);
  if (options.output.empty()) return;
  if (holds_results(options.output)) open_results(options.output, notices);
  // Saving makes the folders that are missing.
  fs::path folder = fs::absolute(options.output).parent_path();
  while (!fs::exists(folder)) folder = folder.parent_path();
  if (::access(folder.c_str(), W_OK) != 0) {
    throw BadInput("cannot save to {}, since {} may not be written to; choose another -o",
                   fs::path(options.output).string(), folder.string());
  }
}

void advise_on_access(const IpAddress& address, int port, const Notices& notices) {
  notices.note("open this address in a browser, and keep it to yourself; Ctrl-C stops the server");
  if (address.is_loopback()) {
    notices.note(fmt::format("from another machine, first run there: ssh -N -L {0}:{1}:{0} {2}",
                             port, address.in_url(), host_name()));
  } else {
    notices.warn(
        "the page is open to the network, and its token travels unencrypted; prefer an ssh tunnel");
  }
}

}  // namespace

void serve_page(const ServeOptions& options, const Catalog& catalog, const Notices& notices,
                const std::function<void(const std::string&)>& meanwhile) {
  const IpAddress address = address_to_bind(options.bind);
  check_files(options, notices);
  for (const fs::path& file : options.models) load_models(file, catalog);
  const Menu menu(catalog, offered_sheets(options.sheets, catalog, notices), options.move_seconds);
  std::stop_source stop;
  Archive archive(catalog, options.file.empty() ? options.output : options.file, options.output,
                  stop.get_token(), notices);
  SeriesList series_list(catalog, options.move_seconds);
  const Guard guard(address,
                    options.token_file.empty() ? new_token() : kept_token(options.token_file));

  const Routes routes{menu, series_list, archive};
  const http::Server server(
      address.text, options.port, limits::connections,
      {limits::body_bytes, limits::request_bytes, limits::request_seconds},
      [&](Request request) { return response_of(reply_to(std::move(request), guard, routes)); });
  advise_on_access(address, server.port(), notices);
  meanwhile(fmt::format("http://{}:{}{}", address.is_any() ? host_name() : address.in_url(),
                        server.port(), guard.root()));
  stop.request_stop();
}

}  // namespace plyscale::web
