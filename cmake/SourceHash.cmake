# Script mode. Writes OUTPUT, a header with the VERSION and a hash of the files in FOLDER that the file LIST names.
# Shader-cache keys start from it, and helpers' names end in it, so it must not depend on a checkout's line ends.
file(STRINGS "${LIST}" files)
set(hashes "")
foreach(file IN LISTS files)
  file(READ "${FOLDER}/${file}" text)
  string(REPLACE "\r" "" text "${text}")
  string(SHA256 hash "${text}")
  string(APPEND hashes "${hash}")
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE "${OUTPUT}"
     "#pragma once\n#define DIVSCALE_VERSION_STRING \"${VERSION}\"\n#define DIVSCALE_SOURCE_HASH \"${hash}\"\n")
