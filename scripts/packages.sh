# shellcheck shell=bash
# What each task needs from the system, by its Debian and Ubuntu names, and how to get it.

# shellcheck disable=SC2034  # ./run reads these.
{
  mapfile -t build_packages < <(grep -o '^[a-z][^ ]*' cmake/packages.txt)
  build_packages+=(g++ cmake ninja-build fonts-dejavu-core)
  deb_packages=(dpkg-dev file)
  test_packages=(libgtest-dev libgmock-dev libcgal-dev libgeos-dev python3-dev python3-venv git zsh
    "${deb_packages[@]}")
  sanitize_packages=(clang-19 libclang-rt-19-dev llvm-19)
  bench_packages=(libboost-graph-dev)
  lint_packages=(clang-format-19 clang-tidy-19 shellcheck)
}

# Installs those of the packages that are missing. Without apt it names them and carries on.
need() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. If what follows fails, install its equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# The same for a program that may have come from elsewhere: need_program PROGRAM PACKAGE...
need_program() {
  command -v "$1" >/dev/null || need "${@:2}"
}
