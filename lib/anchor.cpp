// Xcode builds no library that has only another target's objects, so the library has this source of its own.
namespace divscale {

// Apple's and Microsoft's archivers warn of an object without a symbol.
extern const bool library_anchor = true;

}  // namespace divscale
