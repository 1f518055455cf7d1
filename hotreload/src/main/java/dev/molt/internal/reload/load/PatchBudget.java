package dev.molt.internal.reload.load;

import dev.molt.internal.reload.rewrite.Rewritten;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What patches have cost one loader, and whether it can take more. Safe on any thread. */
public final class PatchBudget {
    /**
     * The JVM links a redefined class's lambdas anew, and keeps their old classes, of about 2 KB each, until the loader goes. A swap
     * frees them.
     */
    private static final int MOST_LAMBDA_CLASSES = 10_000;

    /** The old versions of a class, and its merged constant pool, weigh about as much as this many lambda classes. */
    private static final int COST_OF_A_CLASS = 10;

    private int serial;
    private int cost;
    /** By the hash of a source, why that version cannot be patched in. */
    private final Map<String, String> refusals = new HashMap<>();

    /** A number that no earlier call gave. */
    public synchronized int nextSerial() {
        return ++serial;
    }

    /** Counts what the JVM keeps of a patch with that code until the loader goes. */
    public synchronized void add(Rewritten code) {
        cost += COST_OF_A_CLASS + code.sites().size();
    }

    public synchronized void refuse(String sourceHash, String reason) {
        refusals.put(sourceHash, reason);
    }

    /** Why the edit to the source with that hash must be a swap, if it must. */
    public synchronized Optional<String> obstacle(String sourceHash) {
        return cost > MOST_LAMBDA_CLASSES
                ? Optional.of("a swap frees the memory of many earlier patches")
                : Optional.ofNullable(refusals.get(sourceHash));
    }
}
