package dev.molt.internal.reload.commit;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.carry.Captures;
import dev.molt.internal.reload.carry.Journal;
import dev.molt.internal.reload.carry.ReloadWarnings;
import dev.molt.internal.reload.patch.Patch;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Updates the live lambdas of patched files. A lambda whose site keeps its id needs no change. Any other is created
 * again at its new site, or disabled if the site is gone or needs a variable that the lambda did not capture.
 */
final class HeldCallbacks {
    private HeldCallbacks() {}

    static void follow(Patch patch, Journal journal, ReloadWarnings warnings) {
        patch.forEachSite((loader, old, successor) -> {
            // Looking the site up also registers it. That is needed even for a site that the edit removes, because
            // another thread may still be running the old method, and create a lambda there.
            CallbackSite from = loader.lambdas().of(old);
            if (successor != null && successor.id().equals(old.id())) {
                from.setSite(successor);
                journal.onUndo(() -> from.setSite(old));
            } else {
                from.forwarders()
                        .forEach(forwarder -> retarget(
                                forwarder,
                                successor == null ? null : loader.lambdas().of(successor),
                                journal,
                                warnings));
            }
        });
    }

    private static void retarget(
            Forwarder forwarder, @Nullable CallbackSite to, Journal journal, ReloadWarnings warnings) {
        Forwarder.State before = forwarder.state();
        List<@Nullable Object> captures = to == null ? null : Captures.wantedBy(to, before);
        Forwarder.State after = to == null || captures == null ? null : Captures.remake(to, captures);
        journal.onUndo(() -> forwarder.become(before));
        if (to != null && after != null) {
            forwarder.become(after);
            to.takeOver(forwarder);
        } else {
            String origin = requireNonNull(before.site()).site().place();
            forwarder.become(new Forwarder.State(null, null, null, origin));
            warnings.switchedOffIfHeld(forwarder, origin);
        }
    }
}
