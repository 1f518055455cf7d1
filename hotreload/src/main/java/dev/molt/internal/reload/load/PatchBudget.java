package dev.molt.internal.reload.load;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What patches have cost one loader, and whether it can take more. Safe on any thread. */
public final class PatchBudget {
    /**
     * The JVM links a redefined class's lambdas anew, and keeps their old classes, of about 2 KB each, until the loader goes. A swap
     * frees them.
     */
    private static final int MOST_LAMBDA_CLASSES = 10_000;

    private int serial;
    private int cost;
    private @Nullable String refusal;

    /** A number that no earlier call gave. */
    public synchronized int nextSerial() {
        return ++serial;
    }

    public synchronized void add(int lambdaClasses) {
        cost += lambdaClasses;
    }

    public synchronized void refuse(String reason) {
        refusal = reason;
    }

    /** Why the next edit must be a swap, if it must. */
    public synchronized Optional<String> obstacle() {
        return cost > MOST_LAMBDA_CLASSES
                ? Optional.of("a swap frees the memory of many earlier patches")
                : Optional.ofNullable(refusal);
    }
}
