package dev.molt.internal.reload;

import dev.molt.internal.reload.plan.Program;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The program after some number of saves. Each revision refers only to the next one. A snapshot that holds a revision
 * therefore keeps all later ones in memory, which are needed to repeat the saves after a jump back to it. Use it only
 * on the game thread.
 */
final class Revision {
    final int number;
    final Program program;

    @Nullable
    Revision next;

    /**
     * If the save that made this revision changed only method bodies, the files whose components get reload hooks such
     * as {@code afterReload} for it. Such a save changes no game state, unless one of those components overrides a
     * reload hook. Null for any other save.
     */
    @Nullable
    Set<String> onlyCodeOf;

    Revision(int number, Program program) {
        this.number = number;
        this.program = program;
    }
}
