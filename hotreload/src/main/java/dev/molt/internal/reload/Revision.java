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
     * Null unless the save that made this revision changed only method bodies. In that case, it lists the files whose
     * components get reload hooks, such as {@code afterReload}, when the save is applied. Such a save changes no game
     * state, unless one of those components overrides a reload hook.
     */
    @Nullable
    Set<String> onlyCodeOf;

    Revision(int number, Program program) {
        this.number = number;
        this.program = program;
    }
}
