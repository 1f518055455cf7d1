package dev.molt.internal.reload;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.classpath.ProjectLibraries;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.rename.KnownRenames;
import dev.molt.internal.reload.source.Diagnostic;
import dev.molt.internal.reload.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Logs the results of reloads. Each error and notice is logged once, and not again while it still applies. */
public final class ReloadReporter {
    private final Log log;
    private final ProjectLibraries.LibraryStamps libraries;
    private final Set<String> reportedReasons = new HashSet<>();
    private @Nullable String noticeAtFirstSwap;
    /** Whether the code is a plain program's, which has no components to count and is never swapped. */
    private boolean isPlain;

    private Set<String> announced = Set.of();
    private List<String> restartWarnings = List.of();
    private volatile ReloadTimes last = ReloadTimes.NONE;
    private volatile List<String> errors = List.of();

    ReloadReporter(Log log, ProjectLibraries.LibraryStamps libraries, @Nullable String noticeAtFirstSwap) {
        this.log = log;
        this.libraries = libraries;
        this.noticeAtFirstSwap = noticeAtFirstSwap;
    }

    static ReloadReporter forProgram(Log log, Project ownFolder) {
        ReloadReporter reporter = new ReloadReporter(log, new ProjectLibraries.LibraryStamps(ownFolder), null);
        reporter.isPlain = true;
        return reporter;
    }

    List<String> errors() {
        return errors;
    }

    /**
     * Removes the given messages from the current errors. Call it once the changes that caused them have been applied.
     * Safe on any thread.
     */
    void withdraw(Collection<String> outdated) {
        errors = errors.stream().filter(error -> !outdated.contains(error)).toList();
    }

    ReloadTimes last() {
        return last;
    }

    void noticeLibrariesAmong(Set<Path> changed) {
        if (changed.stream().anyMatch(libraries::covers)) {
            noticeLibraries();
        }
    }

    /**
     * Logs a warning for each library change that needs a restart, unless it has been logged already. Each later
     * {@link Report} repeats the warnings that still apply.
     */
    void noticeLibraries() {
        List<String> now = libraries.restartWarnings();
        now.stream().filter(warning -> !restartWarnings.contains(warning)).forEach(log::warn);
        restartWarnings = now;
    }

    Report report(ReloadAttempt attempt, ProjectCompiler.Planned planned, KnownRenames.News renames) {
        attempt.refusals.stream()
                .filter(reason -> !isPlain && reportedReasons.add(reason))
                .forEach(reason -> log.info("Molt swaps instead of patching, as " + reason + "."));
        Set<String> reloaded = new TreeSet<>(attempt.swapped);
        reloaded.addAll(attempt.patched);
        if (!reloaded.isEmpty()) {
            last = attempt.times();
            log.info(Log.Topic.RELOADED, line(attempt, reloaded));
        }
        if (attempt.replacesClasses && noticeAtFirstSwap != null) {
            log.info(noticeAtFirstSwap);
            noticeAtFirstSwap = null;
        }
        renames.followed().forEach(log::info);
        List<String> warnings = new ArrayList<>(renames.warnings());
        attempt.reloadWarnings.forEach(each -> warnings.addAll(each.texts()));
        warnings.forEach(log::warn);
        warnings.addAll(restartWarnings);
        warnings.addAll(announce(planned, attempt.errors()));
        return new Report(
                planned.build().compiled(), List.copyOf(reloaded), List.copyOf(attempt.patched), warnings, errors);
    }

    /**
     * Updates {@link #errors}, and logs the errors and warnings that are new for these versions of the files. Returns
     * the compiler's warnings.
     */
    List<String> announce(ProjectCompiler.Planned planned, Map<String, String> undone) {
        Set<String> said = new HashSet<>();
        Predicate<String> isNews = key -> said.add(key) && !announced.contains(key);
        List<String> failing = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (CompiledFile file : planned.build().fresh().values()) {
            for (Diagnostic diagnostic : file.diagnostics()) {
                (diagnostic.isError() ? failing : warnings).add(diagnostic.toString());
                if (isNews.test(file.sourceHash() + diagnostic)) {
                    (diagnostic.isError() ? (Consumer<String>) log::error : (Consumer<String>) log::warn)
                            .accept(diagnostic.toString());
                }
            }
        }
        Set<String> waiting = planned.plan().waiting();
        if (!waiting.isEmpty() && isNews.test(waiting.toString())) {
            log.info("Held back until the errors are fixed: " + Wording.list(waiting));
        }
        undone.forEach((change, error) -> {
            failing.add(error);
            if (isNews.test(change + error)) {
                log.error(error);
            }
        });
        announced = said;
        errors = List.copyOf(failing);
        return warnings;
    }

    private String line(ReloadAttempt attempt, Set<String> reloaded) {
        List<String> names = Stream.concat(attempt.saved.stream(), reloaded.stream())
                .distinct()
                .map(path -> SourceFile.fileName(path).replace(".java", ""))
                .toList();
        long millis = attempt.times().nanos().values().stream()
                        .mapToLong(Long::longValue)
                        .sum()
                / 1_000_000;
        if (isPlain) {
            return "Reloaded " + Wording.list(names) + " in " + millis + " ms";
        }
        String way = !attempt.replacesClasses ? "patch" : attempt.patched.isEmpty() ? "swap" : "patch and swap";
        return "Reloaded " + Wording.list(names) + ": " + Wording.count(attempt.instances, "instance") + " in " + millis
                + " ms, by " + way;
    }
}
