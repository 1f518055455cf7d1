package dev.molt.internal.reload;

import dev.molt.internal.reload.plan.Program;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The program after some number of saves. Each revision leads to the next, so a snapshot keeps in memory exactly those
 * that a jump back to it must pass through. For the game thread.
 */
final class Revision {
    final int number;
    final Program program;

    @Nullable
    Revision next;

    /**
     * Null if the save that made this revision may have changed state. If it changed only method bodies, these are the
     * files whose components were due reload hooks. Unless one overrides such a hook, the state is as it was.
     */
    @Nullable
    Set<String> onlyCodeOf;

    Revision(int number, Program program) {
        this.number = number;
        this.program = program;
    }
}
