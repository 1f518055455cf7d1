package dev.molt.internal.reload.patch;

import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.plan.StaleStatic;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The plan for one change: which of its files are patched, and which get new loaders.
 *
 * @param step the program before and after the change. The files in {@code step.reloaded()} are swapped
 * @param saved the files whose source has changed
 * @param staleStatics the parts of static initializers that use edited code
 * @param renamedOnlyFiles the files in which the save has changed nothing but names
 * @param swapCause describes the edit that ruled out a patch; null if nothing is swapped
 */
public record Route(
        Generation before,
        Change.Step step,
        Patch patch,
        Set<String> saved,
        List<StaleStatic> staleStatics,
        Set<String> renamedOnlyFiles,
        @Nullable String swapCause) {
    /** Whether a loaded file is swapped. It is false if only new files get loaders. */
    public boolean replacesClasses() {
        return step.reloaded().stream().anyMatch(path -> step.before().unit(path) != null);
    }

    /** Whether the change itself leaves every live object and static as it is. Reload hooks may still run. */
    public boolean changesOnlyCode() {
        return step.reloaded().isEmpty()
                && staleStatics.isEmpty()
                && patch.diff().editsOnlyMethodBodies(before.platform().buildType());
    }

    /** Defines and verifies the new classes. The running code sees none of them yet. */
    public ClassMapping load() {
        ClassMapping mapping = new ClassMapping(before, step, staleStatics, renamedOnlyFiles);
        patch.load(mapping.after());
        mapping.prepare();
        return mapping;
    }
}
