package dev.molt.internal.core.project;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Log;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The molt.json of a running engine, which may be edited at any time. A problem in it is logged once. */
public final class SettingsFile {
    private final Project project;
    private final UnaryOperator<Settings> overrides;
    private final Log log;
    private Settings current;
    private List<Log.Entry> problems = List.of();

    /**
     * Reads the file, and throws if it is broken. {@code overrides} applies the command line's flags on top of the
     * file's settings.
     */
    public SettingsFile(Project project, UnaryOperator<Settings> overrides, Log log) {
        this.project = project;
        this.overrides = overrides;
        this.log = log;
        List<Log.Entry> found = new ArrayList<>();
        current = read(found);
        report(found);
    }

    public Settings current() {
        return current;
    }

    /** Reads the file again. If it is broken, or gone with the whole project, the last good settings stay. */
    public Settings reread() {
        readAgain().ifPresent(next -> {
            announce(next);
            current = next;
        });
        return current;
    }

    /**
     * Reads the file again, but applies and returns only the input settings. Changes to the other settings take effect
     * at the next {@link #reread}.
     */
    public InputSettings rereadInput() {
        readAgain().ifPresent(next -> current = current.withInput(next.input()));
        return current.input();
    }

    /** Returns why the file could not be read the last time, if it could not. */
    public Optional<String> error() {
        return problems.stream()
                .filter(problem -> problem.level() == Log.Level.ERROR)
                .map(Log.Entry::text)
                .findFirst();
    }

    private Optional<Settings> readAgain() {
        Optional<Settings> next = Optional.empty();
        if (project.isGone()) {
            return next;
        }
        List<Log.Entry> found = new ArrayList<>();
        try {
            next = Optional.of(read(found));
        } catch (MoltException broken) {
            found.add(new Log.Entry(Log.Level.ERROR, broken.getMessage() + " The last good settings stay."));
        }
        report(found);
        return next;
    }

    private Settings read(List<Log.Entry> found) {
        return overrides.apply(project.readSettings(text -> found.add(new Log.Entry(Log.Level.WARNING, text))));
    }

    private void report(List<Log.Entry> found) {
        for (Log.Entry problem : found) {
            if (problems.contains(problem)) {
                continue;
            }
            if (problem.level() == Log.Level.ERROR) {
                log.error(problem.text());
            } else {
                log.warn(problem.text());
            }
        }
        problems = found;
    }

    private void announce(Settings next) {
        if (next.tickRate() != current.tickRate()) {
            log.info("molt.json: the tick rate is now " + next.tickRate() + ".");
        }
        if (next.seed() != current.seed()) {
            log.info("molt.json: the seed is now " + next.seed() + ".");
        }
        if (next.width() != current.width() || next.height() != current.height()) {
            log.info("molt.json: the view is now " + next.width() + " by " + next.height()
                    + ". An open window keeps its size until Molt is started again.");
        }
        if (next.window().fullscreen() != current.window().fullscreen()
                || next.window().software() != current.window().software()) {
            log.warn("molt.json: \"fullscreen\" and \"software\" apply once Molt is started again.");
        }
        if (!next.scene().equals(current.scene())) {
            log.warn("molt.json: the scene '" + next.scene() + "' opens first once Molt is started again.");
        }
    }
}
