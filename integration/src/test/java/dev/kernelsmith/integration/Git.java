package dev.kernelsmith.integration;

import java.nio.file.Path;
import java.util.List;

/** A git repository. */
record Git(Path folder) {
    static Git create(Path folder) {
        Git git = new Git(Folders.create(folder));
        git.run("init", "--quiet").succeeds();
        return git;
    }

    /** {@return the hash of a new commit of all the files} */
    String commit() {
        run("add", "--all").succeeds();
        run(
                        "-c",
                        "user.name=Test",
                        "-c",
                        "user.email=test@example.com",
                        "-c",
                        "commit.gpgsign=false",
                        "commit",
                        "--quiet",
                        "--message=Test")
                .succeeds();
        return run("rev-parse", "HEAD").succeeds().strip();
    }

    Git cloneTo(Path target, String... options) {
        run("clone", "--quiet", List.of(options), folder.toUri(), target).succeeds();
        return new Git(target);
    }

    /** Puts a commit's files in a new folder. What a shallow clone lacks comes from its origin, and it stays as it is. */
    Path export(String commit, Path target) {
        Git copy = create(target);
        boolean isHere = run("cat-file", "-e", commit + "^{commit}").run().status() == 0;
        String source = isHere
                ? folder.toUri().toString()
                : run("remote", "get-url", "origin").run().output().strip();
        Command.Result fetch =
                copy.run("fetch", "--quiet", "--depth=1", source, commit).run();
        if (fetch.status() != 0) {
            throw new AssertionError("The commit " + commit + " is neither in " + folder + " nor at its origin."
                    + " Run the tests in a full clone, or correct DEVELOPERS.md.\n" + fetch.output());
        }
        copy.run("checkout", "--quiet", commit).succeeds();
        return target;
    }

    Command run(Object... arguments) {
        return new Command(folder, "git", List.of(arguments)).with("GIT_TERMINAL_PROMPT", "0");
    }
}
