#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Containers that allocate once for a whole function.
namespace divscale::graph {

// For each key below a bound, a list of numbers in the order given.
class Lists {
 public:
  // pairs(add) must call add(key, number) for each entry, and is run twice.
  template <typename Pairs>
  void assign(size_t key_count, Pairs pairs) {
    starts_.assign(key_count + 2, 0);
    pairs([&](uint32_t key, uint32_t) { ++starts_[key + 2]; });
    for (size_t key = 2; key < starts_.size(); ++key) starts_[key] += starts_[key - 1];
    numbers_.resize(starts_.back());
    pairs([&](uint32_t key, uint32_t number) { numbers_[starts_[key + 1]++] = number; });
  }

  std::span<const uint32_t> operator[](uint32_t key) const {
    return {numbers_.data() + starts_[key], numbers_.data() + starts_[key + 1]};
  }

 private:
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> numbers_;
};

// A hash set of nonzero indices, whose owner knows what they stand for.
class IndexSet {
 public:
  void clear() {
    slots_.assign(first_capacity, Slot{});
    size_ = 0;
  }

  // Returns the member for which equal(member) holds, or else adds the candidate and returns that.
  template <typename Equal>
  uint32_t find_or_add(size_t full_hash, uint32_t candidate, Equal equal) {
    if (2 * size_ >= slots_.size()) grow();
    const auto hash = static_cast<uint32_t>(full_hash);
    Slot& slot = probe(hash, [&](Slot other) { return other.hash == hash && equal(other.index); });
    if (slot.index == 0) {
      slot = {hash, candidate};
      ++size_;
    }
    return slot.index;
  }

 private:
  struct Slot {
    uint32_t hash = 0;
    uint32_t index = 0;
  };
  static constexpr size_t first_capacity = 64;

  template <typename Matches>
  Slot& probe(uint32_t hash, Matches matches) {
    const size_t mask = slots_.size() - 1;
    size_t at = hash & mask;
    while (slots_[at].index != 0 && !matches(slots_[at])) at = (at + 1) & mask;
    return slots_[at];
  }

  void grow() {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    for (const Slot slot : old) {
      if (slot.index != 0) probe(slot.hash, [](Slot) { return false; }) = slot;
    }
  }

  std::vector<Slot> slots_{first_capacity};
  size_t size_ = 0;
};

// Work that may still be done. Each function adds its own share, and draws on a spare that the module has once.
class Budget {
 public:
  explicit Budget(size_t spare) : spare_(spare) {}

  void start_function(size_t share) { share_ = share; }
  size_t left() const { return share_ + spare_; }

  bool spend(size_t cost) {
    if (cost > left()) return false;
    const size_t from_share = cost < share_ ? cost : share_;
    share_ -= from_share;
    spare_ -= cost - from_share;
    return true;
  }

 private:
  size_t share_ = 0;
  size_t spare_;
};

}  // namespace divscale::graph
