// The only user of Cairo and Pango: the width of text, and a canvas as PDF or PNG.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numbers>
#include <stdexcept>
#include <string>

#include <boost/crc.hpp>
#include <cairo-pdf.h>
#include <pango/pangocairo.h>

#include "analysis/figures/canvas.hpp"
#include "analysis/text/unicode.hpp"

namespace plyscale::analysis {
namespace {

constexpr double units_per_inch = 96;

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <class Object>
Owned<Object> owned_object(Object* object) {
  return {object, [](Object* unused) { g_object_unref(unused); }};
}

/// Sets one line at a time. Without hinting, its width is the same at any scale.
class Typesetter {
 public:
  Typesetter() {
    const Owned<cairo_font_options_t> options(cairo_font_options_create(),
                                              cairo_font_options_destroy);
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context_.get(), options.get());
    pango_context_set_round_glyph_positions(context_.get(), FALSE);
    pango_font_description_set_family(font_.get(), font_family);
  }

  /// Returns the line's width.
  double set(const std::string& text, double size, bool bold) {
    pango_font_description_set_absolute_size(font_.get(), size * PANGO_SCALE);
    pango_font_description_set_weight(font_.get(), bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout_.get(), font_.get());
    pango_layout_set_single_paragraph_mode(layout_.get(), TRUE);
    pango_layout_set_text(layout_.get(), text.c_str(), -1);
    int width = 0;
    pango_layout_get_size(layout_.get(), &width, nullptr);
    return pango_units_to_double(width);
  }

  /// From the current point, which is on the baseline.
  void show(cairo_t* cairo) const {
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout_.get(), 0));
  }

 private:
  Owned<PangoFontMap> fonts_ = owned_object(pango_cairo_font_map_new());
  Owned<PangoContext> context_ = owned_object(pango_font_map_create_context(fonts_.get()));
  Owned<PangoLayout> layout_ = owned_object(pango_layout_new(context_.get()));
  Owned<PangoFontDescription> font_{pango_font_description_new(), pango_font_description_free};
};

Typesetter& typesetter() {
  thread_local Typesetter own;
  return own;
}

void set_colour(cairo_t* cairo, std::string_view colour, double opacity = 1) {
  const auto part = [&](std::size_t at) {
    return std::stoi(std::string(colour.substr(at, 2)), nullptr, 16) / 255.0;
  };
  cairo_set_source_rgba(cairo, part(1), part(3), part(5), opacity);
}

void paint(cairo_t* cairo, const Canvas::Path& path) {
  for (const auto& [x, y] : path.points) cairo_line_to(cairo, x, y);
  if (!path.fill.empty()) {
    cairo_close_path(cairo);
    set_colour(cairo, path.fill, path.opacity);
    cairo_fill_preserve(cairo);
  }
  if (path.pen.colour.empty()) return;
  constexpr double dash = 2;
  set_colour(cairo, path.pen.colour);
  cairo_set_line_width(cairo, path.pen.width);
  cairo_set_dash(cairo, &dash, path.pen.dashed ? 1 : 0, 0);
  cairo_stroke(cairo);
}

void paint(cairo_t* cairo, const Canvas::Text& text) {
  const auto& [at, content, style] = text;
  const double width = typesetter().set(content, style.size, style.bold);
  cairo_translate(cairo, at.x, at.y);
  if (style.upright) cairo_rotate(cairo, -std::numbers::pi / 2);
  cairo_move_to(cairo, -width * static_cast<int>(style.anchor) / 2, 0);
  set_colour(cairo, style.colour);
  typesetter().show(cairo);
}

void paint(cairo_surface_t* surface, double scale, const Canvas& canvas) {
  const Owned<cairo_t> cairo(cairo_create(surface), cairo_destroy);
  cairo_scale(cairo.get(), scale, scale);
  set_colour(cairo.get(), paper);
  cairo_paint(cairo.get());
  for (const auto& mark : canvas.marks) {
    cairo_save(cairo.get());
    cairo_new_path(cairo.get());
    std::visit([&](const auto& one) { paint(cairo.get(), one); }, mark);
    cairo_restore(cairo.get());
  }
}

cairo_status_t append_bytes(void* file, const unsigned char* bytes, unsigned count) {
  static_cast<std::string*>(file)->append(bytes, bytes + count);
  return CAIRO_STATUS_SUCCESS;
}

/// Cairo gives a PNG no resolution. The chunk for that goes after the header.
void add_resolution(std::string& png, double dots_per_inch) {
  constexpr std::size_t end_of_header = 33;
  const auto bytes_of = [](std::uint32_t x) {
    return std::string{static_cast<char>(x >> 24), static_cast<char>(x >> 16),
                       static_cast<char>(x >> 8), static_cast<char>(x)};
  };
  const std::string per_metre =
      bytes_of(static_cast<std::uint32_t>(std::lround(dots_per_inch / 0.0254)));
  const std::string chunk = "pHYs" + per_metre + per_metre + '\1';
  boost::crc_32_type crc;
  crc.process_bytes(chunk.data(), chunk.size());
  png.insert(end_of_header, bytes_of(9) + chunk + bytes_of(crc.checksum()));
}

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cannot draw a figure: ") +
                             cairo_status_to_string(status));
}

}  // namespace

double text_width(std::string_view text, double size, bool bold) {
  return typesetter().set(printable(text), size, bold);
}

std::string to_pdf(const Canvas& canvas) {
  constexpr double scale = 72 / units_per_inch;
  std::string file;
  const Owned<cairo_surface_t> surface(
      cairo_pdf_surface_create_for_stream(append_bytes, &file, scale * canvas.size.x,
                                          scale * canvas.size.y),
      cairo_surface_destroy);
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_5);  // As pdfTeX wants.
  paint(surface.get(), scale, canvas);
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return file;
}

std::string to_png(const Canvas& canvas) {
  constexpr double most_pixels = 16'000;  // On a side.
  const double scale =
      std::min(300 / units_per_inch, most_pixels / std::max(canvas.size.x, canvas.size.y));
  const auto pixels = [&](double length) { return static_cast<int>(std::ceil(scale * length)); };
  const Owned<cairo_surface_t> surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, pixels(canvas.size.x), pixels(canvas.size.y)),
      cairo_surface_destroy);
  paint(surface.get(), scale, canvas);
  std::string file;
  check(cairo_surface_write_to_png_stream(surface.get(), append_bytes, &file));
  add_resolution(file, scale * units_per_inch);
  return file;
}

}  // namespace plyscale::analysis
