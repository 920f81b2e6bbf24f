# Script mode. Writes OUTPUT, a header with the VERSION and a hash of the FILES, which shader-cache keys start from.
set(hashes "")
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(APPEND hashes "${hash}")
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE "${OUTPUT}"
     "#pragma once\n#define DIVSCALE_VERSION_STRING \"${VERSION}\"\n#define DIVSCALE_SOURCE_HASH \"${hash}\"\n")
