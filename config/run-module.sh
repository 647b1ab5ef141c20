#!/bin/sh
# Usage: run-module.sh MODULE [ARGUMENT...]
# Builds MODULE/target/MODULE.jar if a source is newer, and runs it in the caller's folder.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
module=$1
shift
target=$root/$module/target
stamp=$target/built

need() {
    command -v "$1" >/dev/null 2>&1 && return
    echo "Cannot find $1. Install JDK 17 or later and Maven 3.8 or later." >&2
    exit 1
}

is_current() {
    [ -f "$stamp" ] && [ -f "$target/$module.jar" ] &&
        [ -z "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" | head -n 1)" ]
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
need "$java"

if ! is_current; then
    need mvn
    echo "Building $module. The first build downloads its libraries, which can take a few minutes." >&2
    mkdir -p "$target"
    touch "$stamp.started"
    # shellcheck disable=SC2086 # Maven reads MAVEN_ARGS itself only from version 3.9.
    (cd "$root" && arguments=${MAVEN_ARGS:-} && unset MAVEN_ARGS &&
        mvn --batch-mode --quiet -Dquick -Dmaven.test.skip -Dvulkan.skip=false $arguments \
            --projects "$module" --also-make package >&2)
    mv "$stamp.started" "$stamp"
fi

# The build leaves lavapipe here on a Linux machine without a GPU.
if [ -f "$target/vulkan/drivers/lavapipe.json" ]; then
    export VK_ADD_DRIVER_FILES="$target/vulkan/drivers${VK_ADD_DRIVER_FILES:+:$VK_ADD_DRIVER_FILES}"
    export LD_LIBRARY_PATH="$target/vulkan/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
    # Mesa complains if this is unset.
    export XDG_RUNTIME_DIR="${XDG_RUNTIME_DIR:-$target}"
fi

# shellcheck disable=SC2086 # JAVA_OPTS holds several words.
exec "$java" -Djava.awt.headless=true -XX:MaxRAMPercentage=50 ${JAVA_OPTS:-} -jar "$target/$module.jar" "$@"
