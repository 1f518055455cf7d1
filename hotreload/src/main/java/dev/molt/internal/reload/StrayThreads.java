package dev.molt.internal.reload;

import dev.molt.MoltException;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.carry.ClassMapping;
import dev.molt.internal.reload.carry.LoadersToScan;
import dev.molt.internal.reload.carry.Parking;
import dev.molt.internal.reload.commit.Commit;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.load.ClassesByName;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Retirement;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.ThreadsInOldCode;
import dev.molt.internal.reload.patch.PatchPlanner;
import dev.molt.internal.reload.patch.Redefiner;
import dev.molt.internal.reload.patch.Route;
import dev.molt.internal.reload.plan.Build;
import dev.molt.internal.reload.plan.Change;
import dev.molt.internal.reload.rename.DetectedRenames;
import dev.molt.internal.reload.rename.ReusedNames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The threads that an earlier play has left running. The check for threads in replaced code ignores them, as a stack
 * trace cannot tell that play's classes from the present ones.
 */
final class StrayThreads {
    private volatile Set<Thread> strays = ThreadsInOldCode.inScripts();

    Set<Thread> now() {
        return strays;
    }

    /** Call it when a play has ended. Each thread that is still in a script becomes a stray. */
    void afterPlay() {
        strays = ThreadsInOldCode.inScripts();
    }

    /**
     * Call it when a trial is given up, with the strays from before it. Opening the trial's scene marked the first
     * play's threads as strays. That play now continues, so they are live again, and the threads that the trial started
     * are the strays.
     */
    void afterRejectedTrial(Set<Thread> before) {
        Set<Thread> left = new HashSet<>(ThreadsInOldCode.inScripts());
        left.removeAll(strays);
        left.addAll(before);
        strays = left;
    }

    boolean contains(Thread thread) {
        return strays.contains(thread);
    }
}
