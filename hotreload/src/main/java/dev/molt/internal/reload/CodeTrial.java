package dev.molt.internal.reload;

import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.LiveScripts;
import dev.molt.internal.reload.load.Retirement;
import dev.molt.internal.reload.plan.Change;
import java.util.Set;

/**
 * Lets a rerun try the newest code, and go back if it fails. The classes that are loaded while a trial is open are
 * provisional, until {@link #accept} or {@link #reject}. Use it on the game thread, inside
 * {@link ReloadPipeline#holdingSaves}.
 */
public final class CodeTrial {
    private final LiveScripts scripts;
    private final DeferredSaves deferred;
    private final StrayThreads strays;
    private final Retirement retirement;
    private final Runnable restoreVersion;
    private final Generation before;
    private final Change waiting;
    private final Set<Thread> straysBefore;

    CodeTrial(
            LiveScripts scripts,
            DeferredSaves deferred,
            StrayThreads strays,
            Retirement retirement,
            Runnable restoreVersion) {
        this.scripts = scripts;
        this.deferred = deferred;
        this.strays = strays;
        this.retirement = retirement;
        this.restoreVersion = restoreVersion;
        before = scripts.current();
        waiting = scripts.deferred();
        straysBefore = strays.now();
        deferred.setOnTrial(true);
    }

    public void accept() {
        deferred.setOnTrial(false);
        deferred.afterRenewal(before);
    }

    /**
     * Discards the classes that were loaded for a failed rerun. A save that was waiting for that rerun goes back to
     * waiting. The caller must then restore the earlier code and game state.
     */
    public void reject() {
        deferred.setOnTrial(false);
        if (scripts.current() != before) {
            retirement.retire(scripts.current().loaders());
            strays.afterRejectedTrial(straysBefore);
        }
        restoreVersion.run();
        scripts.deferToRenewal(waiting);
    }
}
