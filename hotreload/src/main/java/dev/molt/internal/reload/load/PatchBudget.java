package dev.molt.internal.reload.load;

import dev.molt.internal.reload.rewrite.Rewritten;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Estimates the memory that patches have used up in one loader, and remembers refused patches. Either can force the
 * next edit to be a swap. Safe on any thread.
 */
public final class PatchBudget {
    /**
     * The memory that patches may use up in one loader, counted in lambda classes. Beyond it, the next edit is a swap,
     * which frees the loader. After each patch the JVM generates the patched class's lambda classes again, and keeps
     * the old ones, about 2 KB each, until the loader is collected.
     */
    private static final int MOST_LAMBDA_CLASSES = 10_000;

    /**
     * The estimated memory that patching one class uses up, counted in generated lambda classes of about 2 KB each. It
     * covers the class's old version and the merged constant pool, which the JVM keeps after a redefinition.
     */
    private static final int COST_OF_A_CLASS = 10;

    private int serial;
    private int cost;
    /** The reason why a version of a file could not be patched, by the hash of its source. */
    private final Map<String, String> refusals = new HashMap<>();

    /** A new patch number, which makes the names of companions and lambdas unique in this loader. */
    public synchronized int nextSerial() {
        return ++serial;
    }

    /** Adds the memory cost of a patch with that code. */
    public synchronized void add(Rewritten code) {
        cost += COST_OF_A_CLASS + code.sites().size();
    }

    public synchronized void refuse(String sourceHash, String reason) {
        refusals.put(sourceHash, reason);
    }

    /** Returns the reason why the source version with that hash must be swapped, or empty if it may be patched. */
    public synchronized Optional<String> obstacle(String sourceHash) {
        return cost > MOST_LAMBDA_CLASSES
                ? Optional.of("a swap frees the memory of many earlier patches")
                : Optional.ofNullable(refusals.get(sourceHash));
    }
}
