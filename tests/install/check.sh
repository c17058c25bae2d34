#!/usr/bin/env bash
# check.sh CHECK BUILD_FOLDER: tries one way of installing beeway, outside the checkout.
set -euo pipefail
root=$(realpath "$(dirname "$0")/../..")
build=$(realpath "$2")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
cp -r "$root/examples" "$root/tests/install/game" .
cp examples/*.cpp game

# same FOUND EXPECTED
same() {
  diff <(echo "$1") <(echo "$2")
}

configure_game() {
  rm -rf game/build
  cmake -S game -B game/build -G Ninja "$@"
}

install_and_move() {
  cmake --install "$build" --prefix first >/dev/null
  mv first prefix
}

# Hides every library that only the file formats need, in the ways that CMake looks for them.
hide_file_formats() {
  mkdir pkgconfig
  cp "$(pkg-config --path libhwy)" "$(pkg-config --path geographiclib)" pkgconfig
  export PKG_CONFIG_LIBDIR=$PWD/pkgconfig
  hidden=(-DCMAKE_DISABLE_FIND_PACKAGE_simdjson=ON -DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON)
}

check_find_package() {
  install_and_move
  configure_game "-DCMAKE_PREFIX_PATH=$PWD/prefix"
  cmake --build game/build --target graph
  same "$(game/build/graph | xargs)" "hut meadow lake ridge peak"
  same "$(prefix/bin/beeway spiral 2 9)" "2 -> 9 ( 1 )"
}

check_core_alone() {
  install_and_move
  hide_file_formats
  configure_game "-DCMAKE_PREFIX_PATH=$PWD/prefix" "-Dcomponents=COMPONENTS;core" "${hidden[@]}"
  cmake --build game/build
  game/build/polygons
  cmake -S "$root" -B core -G Ninja -DBEEWAY_FILES=OFF "${hidden[@]}"

  # A missing package is named where it is insisted on, and otherwise leaves the core usable.
  echo "libabsent-dev absent.h files" >>prefix/lib*/cmake/beeway/packages.txt
  configure_game "-DCMAKE_PREFIX_PATH=$PWD/prefix" "${hidden[@]}" | grep "Found only beeway::core"
  configure_game "-DCMAKE_PREFIX_PATH=$PWD/prefix" "-Dcomponents=COMPONENTS;files" 2>log && exit 1
  grep "apt-get install libabsent-dev" log
}

# Compiling the library again takes minutes, so only the long run does.
check_fetch_content() {
  git init --quiet --initial-branch=main repository
  cp -r "$root"/{CMakeLists.txt,cmake,include,src} repository
  git -C repository add .
  git -C repository -c user.name=test -c user.email= commit --quiet --message=Sources
  configure_game "-Drepository=file://$PWD/repository" -DCMAKE_UNITY_BUILD=ON \
    "-DCMAKE_CXX_FLAGS=-ffast-math -Wall -Wextra -Werror"
  cmake --build game/build --target CMakeFiles/graph.dir/Unity/unity_0_cxx.cxx.o
  cmake --install game/build --prefix prefix
  [[ ! -e prefix && ! -e game/build/CPackConfig.cmake ]]
  [[ -v BEEWAY_LONG ]] || return 0
  cmake --build game/build
  game/build/polygons
  same "$(game/build/graph | xargs)" "hut meadow lake ridge peak"
}

check_deb() {
  cpack --config "$build/CPackConfig.cmake" -B . -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
  dpkg-deb --field beeway_*.deb Depends | grep "libc6.*libcairo2"
  dpkg-deb --field libbeeway-dev_*.deb Depends | grep libfmt-dev
  dpkg-deb --extract beeway_*.deb .
  "$root/scripts/demo.sh" usr/bin/beeway pictures >/dev/null
  zgrep -F 'cost\-property' usr/share/man/man1/beeway.1.gz
  ls usr/share/bash-completion/completions/beeway usr/share/zsh/vendor-completions/_beeway
}

# offered WORD...: what bash offers for the last word.
offered() {
  COMP_WORDS=(beeway "$@")
  COMP_CWORD=$#
  _beeway beeway "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}

check_completion() {
  # shellcheck disable=SC1091  # The build makes it.
  source "$build/generated/beeway"
  same "$(offered r)" "route reach"
  same "$(offered route maze.txt --cost-)" "--cost-only --cost-property"
  same "$(offered info --cost-)" "--cost-property"
  same "$(offered route --moves "")" "4 8 any"
  same "$(offered route --moves = a)" "any"
  same "$(offered route examples/maps/maz)" "examples/maps/maze.txt"
  same "$(offered route -o examples/maps/tr)" "examples/maps/trails.csv"
  same "$(offered route --radius "")" ""
  same "$(offered generate z)" "zsh"
  zsh -n "$build/generated/_beeway"
}

"check_$1"
