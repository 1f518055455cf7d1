package dev.molt.internal.tools.cli;

import dev.molt.internal.editor.console.Progress;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.tools.check.ProjectCheck;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code molt check}, which runs {@code ProjectCheck} on each given project, and prints the findings. */
@Command(name = "check", description = "Compiles scripts and validates scenes, without running anything.")
final class CheckCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(arity = "0..*", paramLabel = "DIR", description = "The projects.")
    List<Path> folders = new ArrayList<>();

    @Option(names = "--strict", description = "Fail on warnings too.")
    boolean strict;

    @Mixin
    FormatOption format = new FormatOption();

    @Mixin
    ClassPathOption classPath = new ClassPathOption();

    CheckCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        format.guardOutput(top);
        List<Diagnostic> findings = new ArrayList<>();
        List<Path> hostClassPath = classPath.entries(top);
        Progress progress = Progress.start(top.streams, "Checking");
        try (progress) {
            for (Path folder : folders.isEmpty() ? List.of(Path.of("")) : folders) {
                findings.addAll(ProjectCheck.run(top.folder.resolve(folder), hostClassPath));
            }
        }
        boolean ok = findings.stream().noneMatch(finding -> strict || finding.isError());
        format.print(top, findings, ok, Path.of(""));
        return ok ? 0 : Main.FAILED;
    }
}
