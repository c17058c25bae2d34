#pragma once

#include <array>
#include <cstdint>

namespace beeway {

/// A sum of products of doubles, held without rounding, overflow or underflow.
///
/// There is room for eight factors between 2^-288 and 2^224, the most that a predicate needs.
class ExactNumber {
 public:
  explicit ExactNumber(double value);

  int sign() const { return static_cast<int>(size_ > 0) * (negative_ ? -1 : 1); }

  friend ExactNumber operator+(const ExactNumber& a, const ExactNumber& b) {
    return sum(a, b, b.negative_);
  }
  friend ExactNumber operator-(const ExactNumber& a, const ExactNumber& b) {
    return sum(a, b, !b.negative_);
  }
  friend ExactNumber operator*(const ExactNumber& a, const ExactNumber& b);
  /// Within two units in the last place.
  friend double quotient(const ExactNumber& a, const ExactNumber& b);

 private:
  // Limbs are written before they are read; clearing them would cost more than the arithmetic.
  ExactNumber() {}  // NOLINT(modernize-use-equals-default)

  static ExactNumber sum(const ExactNumber& a, const ExactNumber& b, bool b_negative);
  bool smaller_than(const ExactNumber& other) const;
  std::uint64_t limb_at(int place) const;
  int top() const { return exponent_ + size_; }
  void trim();

  // The magnitude is the sum of limbs_[i] * 2^(64 * (exponent_ + i)); neither end limb is zero.
  std::array<std::uint64_t, 76> limbs_;
  int size_ = 0;
  int exponent_ = 0;
  bool negative_ = false;
};

}  // namespace beeway
