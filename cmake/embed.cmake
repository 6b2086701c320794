# Writes `output`, a source file that holds the text of each of `files`, for runner/web/assets.hpp.
set(entries "")
foreach(file IN LISTS files)
  get_filename_component(name ${file} NAME)
  file(READ ${file} text)
  string(APPEND entries "    {\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${output} "#include \"runner/web/assets.hpp\"

std::span<const plyscale::web::Asset> plyscale::web::assets() {
  static constexpr Asset all[] = {
${entries}  };
  return all;
}
")
