package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.NotRewound;
import dev.molt.internal.core.script.Failure;
import java.util.HashSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Counts the failures of scripts, and remembers which have been logged. This is not part of the game's state, so a
 * rewind does not restore it.
 */
@NotRewound
final class FaultReports {
    private final Set<String> reported = new HashSet<>();
    private final Set<String> stacksLogged = new HashSet<>();
    private Consumer<Throwable> observer = thrown -> {};
    private long count;
    private @Nullable String exitRequest;
    private OptionalInt exitStatus = OptionalInt.empty();

    long count() {
        return count;
    }

    Optional<String> exitRequest() {
        return Optional.ofNullable(exitRequest);
    }

    OptionalInt exitStatus() {
        return exitStatus;
    }

    void noteExitRequest(String message, int status) {
        exitStatus = exitStatus.isPresent() ? exitStatus : OptionalInt.of(status);
        exitRequest = message;
    }

    void observe(Consumer<Throwable> listener) {
        observer = listener;
    }

    void record(Throwable thrown) {
        count++;
        observer.accept(thrown);
    }

    /** Remembers the failure, and returns true the first time that this script fails in this way. */
    boolean isNew(String scriptName, Failure failure) {
        return reported.add(scriptName + " " + failure.identity());
    }

    /**
     * Remembers the failure, and returns true the first time that its kind and stack trace occur. It is for failures
     * that suspend no component.
     */
    boolean isNewStack(Failure failure) {
        return stacksLogged.add(failure.kind() + " " + failure.places());
    }

    void forget(String scriptName, Failure failure) {
        reported.remove(scriptName + " " + failure.identity());
    }

    void forget(String scriptName) {
        reported.removeIf(key -> key.startsWith(scriptName + " "));
        stacksLogged.clear();
    }

    void forgetAll() {
        stacksLogged.clear();
        reported.clear();
    }
}
