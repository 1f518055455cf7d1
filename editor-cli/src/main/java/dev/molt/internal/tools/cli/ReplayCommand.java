package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.tools.check.CheckFormat;
import dev.molt.internal.tools.replay.ReplaySuite;
import dev.molt.internal.tools.verdict.ExitGuard;
import dev.molt.internal.tools.verdict.Result;
import dev.molt.internal.tools.verdict.XmlReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The command {@code molt replay}, which has {@code ReplaySuite} play the replays, and prints the results. */
@Command(
        name = "replay",
        description = "Plays the files in replays/, and fails if a script throws or a property differs.")
final class ReplayCommand implements Callable<Integer> {
    private final MoltCommand top;

    @Parameters(
            arity = "0..*",
            paramLabel = "[DIR] [NAME...]",
            hideParamSyntax = true,
            description = "The project, and the replays to play; the default is all.")
    List<String> words = new ArrayList<>();

    @Option(names = "--accept", description = "Store the properties that the code gives now.")
    boolean accept;

    @Mixin
    FormatOption format = new FormatOption();

    /**
     * The file of a newly recorded replay. It is played once, and the resulting property values are stored in it as the
     * expected ones. Only the {@code record} command passes this hidden option.
     */
    @Option(names = "--complete", hidden = true)
    @Nullable
    Path draft;

    ReplayCommand(MoltCommand top) {
        this.top = top;
    }

    @Override
    public Integer call() {
        format.guardOutput(top);
        CheckFormat chosen = format.chosen(top);
        System.setOut(chosen == CheckFormat.JSON ? top.streams.err() : top.streams.out());
        System.setErr(top.streams.err());
        Display.forgo();
        boolean namesFolder = !words.isEmpty() && isFolder(words.get(0));
        Project project = top.project(namesFolder ? Path.of(words.get(0)) : null);
        project.requireContent();
        Set<String> warned = ConcurrentHashMap.newKeySet();
        ReplaySuite suite = new ReplaySuite(project, text -> {
            if (warned.add(text)) {
                top.streams.err().println(Printable.text("warning: " + text));
            }
        });
        // Calls of System.exit in scripts are already intercepted, but those in libraries are not.
        ExitGuard.install();
        return ExitGuard.limitShutdown(
                draft != null
                        ? complete(suite, draft)
                        : play(suite, words.subList(namesFolder ? 1 : 0, words.size()), chosen));
    }

    /**
     * Whether the argument names a project's folder. If the current project has a replay of that name, the replay wins.
     */
    private boolean isFolder(String word) {
        return Files.isDirectory(top.folder.resolve(word))
                && !top.project(null).replayNames().contains(word);
    }

    private int play(ReplaySuite suite, List<String> names, CheckFormat chosen) {
        Project project = suite.project();
        XmlReport report = XmlReport.begin(project, ReplaySuite.NAME);
        List<Result> results = new ArrayList<>();
        List<Diagnostic> failures = new ArrayList<>();
        for (String name : suite.select(names)) {
            Result result = suite.play(name, accept);
            results.add(result);
            boolean failed = result.status() == Result.Status.FAILED;
            if (failed) {
                failures.add(new Diagnostic(true, project.nameOf(project.replay(name)), 1, 1, result.message(), ""));
            }
            if (chosen != CheckFormat.JSON) {
                print(failed ? "FAILED  " + name + ": " + result.message() : (accept ? "stored  " : "ok      ") + name);
            }
        }
        report.write(results);
        if (chosen != CheckFormat.JSON) {
            print("The report is in " + report.file() + ".");
            print(Result.summary(results));
        }
        if (chosen != CheckFormat.TEXT) {
            format.print(top, failures, failures.isEmpty(), project.root());
        }
        return failures.isEmpty() ? 0 : Main.FAILED;
    }

    private int complete(ReplaySuite suite, Path file) {
        Reply reply;
        try {
            reply = Reply.of(Json.strings(suite.complete(file)), "");
        } catch (MoltException refusal) {
            reply = Reply.failure(refusal.getMessage());
        }
        print(reply.render(true));
        return reply.exitCode();
    }

    private void print(String line) {
        top.streams.out().println(Printable.text(line));
    }
}
