#!/usr/bin/env bash
# Usage: make.sh [XDOKU]
# Makes the puzzles in this folder. Each group follows a comment with the command that made it.
set -euo pipefail
xdoku=${1:-xdoku} folder=$(dirname "$0")

group() {
  echo "# xdoku generate $*"
  "$xdoku" generate --quiet "$@"
}

graded() {
  for grade in $grades; do
    group "$@" --difficulty "$grade" --symmetry rotate180 --seed 1
  done
}

group --count 1000 --seed 1 >"$folder/sample.txt"
grades=easy
graded --size 4 --count 6 >"$folder/4x4.txt"
grades="easy medium hard diabolical"
graded --size 6 --count 3 >"$folder/6x6.txt"
graded --size 9 --count 6 >"$folder/9x9.txt"
graded --diagonals --count 3 >"$folder/9x9-diagonal.txt"
graded --size 12 --count 2 >"$folder/12x12.txt"
graded --size 16 --count 1 >"$folder/16x16.txt"
