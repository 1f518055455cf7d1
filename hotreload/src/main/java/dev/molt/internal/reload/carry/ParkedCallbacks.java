package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.load.Generation;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The live lambdas of deleted files, such as a script's timers. They are switched off, and resume when their file is
 * restored. No old class is kept loaded for them: a captured component is remembered by its slot.
 */
@Rewound
public final class ParkedCallbacks {
    /**
     * One parked lambda. {@code values} has the object that made the lambda, and then the captured values in the site's
     * order. A component among them is replaced by its {@link Slot}.
     */
    private record Parked(
            Forwarder forwarder,
            Site site,
            List<Site> sitesOfItsFile,
            @Nullable Object[] values) {}

    private final List<Parked> parked = new ArrayList<>();

    void clear() {
        parked.clear();
    }

    /** What the parked lambdas have captured, whose references each swap must update. */
    List<Object> roots() {
        return parked.stream().<Object>map(Parked::values).toList();
    }

    /** Parks the callback if its file was deleted and all that it captured survives. Returns whether it was parked. */
    boolean park(Forwarder forwarder, Carry carry) {
        Forwarder.State state = forwarder.state();
        CallbackSite site = requireNonNull(state.site());
        if (carry.mapping.after().program().owner(site.site().host()) != null) {
            return false;
        }
        @Nullable
        Object[] values = requireNonNull(Captures.wantedBy(site, state)).toArray();
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            Slot slot = value instanceof Component component ? Slot.of(component) : null;
            if (slot != null) {
                values[i] = slot;
            } else if (value != null && carry.mapping.successor(value.getClass()) == null) {
                return false;
            }
        }
        Parked entry = new Parked(
                forwarder,
                site.site(),
                requireNonNull(SourceFacts.rewrittenOf(site.host())).sites(),
                values);
        parked.add(entry);
        carry.journal.onUndo(() -> parked.remove(entry));
        carry.discover(values);
        return true;
    }

    /**
     * Enables the parked callbacks whose deleted files have been restored. Call it after their components have been
     * restored.
     */
    public void bringBack(Generation current, ReloadWarnings warnings) {
        Map<List<Site>, Map<Site, Site>> matches = new IdentityHashMap<>();
        parked.removeIf(entry -> {
            Class<?> host = current.load(entry.site.host());
            if (host == null) {
                return false;
            }
            Site successor = matches.computeIfAbsent(
                            entry.sitesOfItsFile,
                            olds -> SiteMatcher.match(
                                    olds,
                                    requireNonNull(SourceFacts.rewrittenOf(host))
                                            .sites(),
                                    name -> name))
                    .get(entry.site);
            if (successor == null
                    || !revive(
                            entry,
                            requireNonNull(ScriptLoader.of(host)).lambdas().of(successor))) {
                warnings.switchedOffIfHeld(entry.forwarder, entry.site.place());
            }
            return true;
        });
    }

    private static boolean revive(Parked entry, CallbackSite site) {
        List<@Nullable Object> values = new ArrayList<>();
        for (Object value : entry.values) {
            if (value instanceof Slot slot && slot.component() == null) {
                // The lambda captured a component that has no instance now, so it cannot be restored. If the game
                // removed that component, its callbacks were meant to end, so report success to avoid a warning.
                return slot.removed();
            }
            values.add(value instanceof Slot slot ? slot.component() : value);
        }
        List<@Nullable Object> captures = Captures.byName(entry.site, values, site.site());
        Forwarder.State state = captures == null ? null : Captures.remake(site, captures);
        if (state != null) {
            entry.forwarder.become(state);
            site.takeOver(entry.forwarder);
        }
        return state != null;
    }
}
