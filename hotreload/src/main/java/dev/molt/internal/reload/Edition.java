package dev.molt.internal.reload;

import dev.molt.internal.reload.plan.Program;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The program after some number of saves. Each edition leads to the next, so a snapshot keeps in memory exactly those
 * that a jump back to it must pass through. For the game thread.
 */
final class Edition {
    final int number;
    final Program program;

    @Nullable
    Edition next;

    /**
     * Null if the save that made this edition may have changed state. If it changed only method bodies, these are the
     * files whose components were due reload hooks. Unless one overrides such a hook, the state is as it was.
     */
    @Nullable
    Set<String> onlyCodeOf;

    Edition(int number, Program program) {
        this.number = number;
        this.program = program;
    }
}
