#include "geometry/exact_number.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace beeway {
namespace {

__extension__ using Wide = unsigned __int128;
__extension__ using SignedWide = __int128;

void require_limbs(int needed, std::size_t available) {
  if (static_cast<std::size_t>(needed) > available) {
    throw std::range_error("a coordinate is outside the range of exact arithmetic");
  }
}

}  // namespace

ExactNumber::ExactNumber(double value) : negative_(value < 0) {
  const auto bits = std::bit_cast<std::uint64_t>(value);
  const int biased = static_cast<int>((bits >> 52) & 0x7ff);
  if (biased == 0) return;
  const std::uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (1ULL << 52);
  const int power = biased - 1075;
  const Wide shifted = Wide{mantissa} << (power & 63);
  limbs_[0] = static_cast<std::uint64_t>(shifted);
  limbs_[1] = static_cast<std::uint64_t>(shifted >> 64);
  size_ = 2;
  exponent_ = power >> 6;
  trim();
}

std::uint64_t ExactNumber::limb_at(int place) const {
  return place >= exponent_ && place < top() ? limbs_[place - exponent_] : 0;
}

void ExactNumber::trim() {
  while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
  int zeros = 0;
  while (zeros < size_ && limbs_[zeros] == 0) ++zeros;
  if (zeros > 0) std::copy(limbs_.begin() + zeros, limbs_.begin() + size_, limbs_.begin());
  size_ -= zeros;
  exponent_ = size_ == 0 ? 0 : exponent_ + zeros;
}

bool ExactNumber::smaller_than(const ExactNumber& other) const {
  const int bottom = std::min(exponent_, other.exponent_);
  for (int place = std::max(top(), other.top()) - 1; place >= bottom; --place) {
    if (limb_at(place) != other.limb_at(place)) return limb_at(place) < other.limb_at(place);
  }
  return false;
}

ExactNumber ExactNumber::sum(const ExactNumber& a, const ExactNumber& b, bool b_negative) {
  const bool b_leads = a.smaller_than(b);
  const ExactNumber& large = b_leads ? b : a;
  const ExactNumber& small = b_leads ? a : b;
  const bool adds = a.negative_ == b_negative;
  ExactNumber result;
  result.negative_ = b_leads ? b_negative : a.negative_;
  result.exponent_ = small.size_ == 0 ? large.exponent_ : std::min(a.exponent_, b.exponent_);
  result.size_ = large.top() + 1 - result.exponent_;
  require_limbs(result.size_, result.limbs_.size());
  SignedWide carry = 0;
  for (int i = 0; i < result.size_; ++i) {
    const int place = result.exponent_ + i;
    const SignedWide part = small.limb_at(place);
    carry += large.limb_at(place) + (adds ? part : -part);
    result.limbs_[i] = static_cast<std::uint64_t>(carry);
    carry >>= 64;
  }
  result.trim();
  return result;
}

ExactNumber operator*(const ExactNumber& a, const ExactNumber& b) {
  ExactNumber result;
  result.negative_ = a.negative_ != b.negative_;
  result.exponent_ = a.exponent_ + b.exponent_;
  result.size_ = a.size_ + b.size_;
  require_limbs(result.size_, result.limbs_.size());
  std::fill_n(result.limbs_.begin(), b.size_, 0);
  for (int i = 0; i < a.size_; ++i) {
    Wide carry = 0;
    for (int j = 0; j < b.size_; ++j) {
      carry += Wide{a.limbs_[i]} * b.limbs_[j] + result.limbs_[i + j];
      result.limbs_[i + j] = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    result.limbs_[i + b.size_] = static_cast<std::uint64_t>(carry);
  }
  result.trim();
  return result;
}

double quotient(const ExactNumber& a, const ExactNumber& b) {
  const auto leading = [](const ExactNumber& number) {
    long double value = 0;
    for (int i = 1; i <= 3; ++i) value = value * 0x1p64L + number.limb_at(number.top() - i);
    return value * number.sign();
  };
  if (a.size_ == 0) return 0;
  return std::ldexp(static_cast<double>(leading(a) / leading(b)), 64 * (a.top() - b.top()));
}

}  // namespace beeway
