package dev.molt.internal.tools.cli;

import dev.molt.internal.tools.check.CheckFormat;
import picocli.CommandLine.Option;

/** The {@code --format} flag of the commands that list problems. */
final class FormatOption {
    @Option(
            names = "--format",
            paramLabel = "text|json|github",
            description = "How to print problems; the default is text.")
    CheckFormat format = CheckFormat.TEXT;

    /** {@code --json} outranks this flag. */
    CheckFormat chosen(MoltCommand top) {
        return top.json ? CheckFormat.JSON : format;
    }
}
