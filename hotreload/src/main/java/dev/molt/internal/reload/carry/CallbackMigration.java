package dev.molt.internal.reload.carry;

import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.FieldsAdapter;
import dev.molt.internal.reload.load.ScriptLoader;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Updates a lambda in a swap: it creates the lambda again at the matching place in the new code, and points the
 * {@link Forwarder} that the game holds at it. The forwarder itself is replaced only if its functional interface is.
 */
final class CallbackMigration implements Migration {
    private static final Adapter NOTHING = new FieldsAdapter(List.of());

    private final Carry carry;
    private final ClassMapping mapping;
    private final boolean staysOfItsClass;

    /**
     * A forwarder that implements the new version of the lambda's functional interface. It is cloned to make the
     * replacement for each old forwarder. It is null if the swap does not replace the interface, or if the interface
     * was deleted, became a class or became sealed.
     */
    private final @Nullable Forwarder prototype;

    private final Map<CallbackSite, Optional<CallbackSite>> successors = new IdentityHashMap<>();

    CallbackMigration(Class<?> type, Carry carry) {
        this.carry = carry;
        mapping = carry.mapping;
        staysOfItsClass = !mapping.replaces(type);
        List<Class<?>> interfaces = Arrays.stream(type.getInterfaces())
                .<Class<?>>map(mapping::successor)
                .toList();
        boolean possible = !staysOfItsClass
                && interfaces.stream().allMatch(each -> each != null && each.isInterface() && !each.isSealed());
        prototype = possible ? mapping.after().platform().callbackClasses().forwarder(interfaces) : null;
    }

    /**
     * Returns the forwarders that may refer to replaced code. They are taken from the weak list that each site keeps,
     * because the swap's walk of the object graph does not reach every object that holds a lambda.
     */
    static List<Forwarder> registered(ClassMapping mapping) {
        List<Forwarder> all =
                new ArrayList<>(mapping.before().platform().callbackClasses().adapters());
        for (ScriptLoader loader : Stream.concat(mapping.retiring().stream(), mapping.loadersToScan().stream())
                .toList()) {
            for (CallbackSite site : loader.lambdas().all()) {
                if (mapping.reachability().mayLead(site.host())
                        || Arrays.stream(site.factory().getParameterTypes())
                                .anyMatch(mapping.reachability()::mayLead)) {
                    all.addAll(site.forwarders());
                }
            }
        }
        all.removeIf(new StaleCallbacks(mapping.before())::isStale);
        return all;
    }

    @Override
    public boolean replaces() {
        return !staysOfItsClass;
    }

    @Override
    public @Nullable Object replacementFor(Object old) {
        Forwarder.State state = ((Forwarder) old).state();
        CallbackSite from = state.site();
        if (from == null || state.target() == null) {
            carry.discover(state.target());
        } else if (!mapping.arriving().contains(ScriptLoader.of(from.host())) && !mapping.canSkip(from.host())) {
            List<@Nullable Object> captures = capturesOf(state, from);
            if (captures != null) {
                captures.forEach(carry::discover);
            } else if (!staysOfItsClass) {
                carry.warnings.switchedOff(old, from.site().place());
            } else if (!carry.parkedCallbacks.park((Forwarder) old, carry)) {
                carry.warnings.switchedOffIfHeld(old, from.site().place());
            }
        }
        if (!staysOfItsClass && prototype == null) {
            carry.later(() -> write(old, old));
        }
        return staysOfItsClass ? old : prototype == null ? null : prototype.copy();
    }

    @Override
    public Adapter adapter() {
        return NOTHING;
    }

    @Override
    public void write(Object old, Object replacement) {
        Forwarder forwarder = (Forwarder) old;
        Forwarder.State before = forwarder.state();
        CallbackSite from = before.site();
        Forwarder.State off = new Forwarder.State(
                null, null, null, from == null ? before.origin() : from.site().place());
        Forwarder.State after = from == null ? adapted(before, replacement, off) : remade(forwarder, from, off);
        if (after == before && staysOfItsClass) {
            return;
        }
        carry.journal.onUndo(() -> forwarder.become(before));
        if (!staysOfItsClass) {
            forwarder.become(off);
        }
        if (staysOfItsClass || replacement != old) {
            ((Forwarder) replacement).become(after);
            if (after.site() != null && after.site() != from) {
                after.site().takeOver((Forwarder) replacement);
            }
        }
    }

    /**
     * Returns the state after the swap for a forwarder whose target is an object of a script's class instead of a
     * lambda. If the object's replacement no longer implements the forwarder's interface, it returns {@code off}, the
     * state that disables the forwarder.
     */
    private Forwarder.State adapted(Forwarder.State before, Object forwarder, Forwarder.State off) {
        Object target = carry.resolve(before.target());
        if (target == before.target()) {
            return before;
        }
        return Arrays.stream(forwarder.getClass().getInterfaces()).allMatch(type -> type.isInstance(target))
                ? new Forwarder.State(target, null, null, off.origin())
                : off;
    }

    private Forwarder.State remade(Forwarder forwarder, CallbackSite from, Forwarder.State off) {
        Forwarder.State before = forwarder.state();
        if (before.target() == null || mapping.canSkip(from.host())) {
            return before;
        }
        CallbackSite to = successorOf(from);
        List<@Nullable Object> captures = capturesOf(before, from);
        if (to == null || captures == null) {
            return off;
        }
        boolean changed = to != from;
        boolean lost = false;
        for (int i = 0; i < captures.size(); i++) {
            Object value = carry.resolve(captures.get(i));
            changed |= value != captures.get(i);
            // Disable the lambda if a captured object has no replacement, as when its class was deleted. Index 0 is
            // exempt: it is the "this" of the code that created the lambda, which the lambda's body need not use.
            lost |= i > 0 && value == null && captures.get(i) != null;
            captures.set(i, value);
        }
        Forwarder.State after = lost ? null : changed ? Captures.remake(to, captures) : before;
        if (after == null) {
            carry.warnings.switchedOff(forwarder, off.origin());
        }
        return after == null ? off : after;
    }

    private @Nullable List<@Nullable Object> capturesOf(Forwarder.State state, CallbackSite from) {
        CallbackSite to = successorOf(from);
        return to == null ? null : Captures.wantedBy(to, state);
    }

    private @Nullable CallbackSite successorOf(CallbackSite from) {
        return successors
                .computeIfAbsent(
                        from,
                        unused -> Optional.ofNullable(mapping.replaces(from.host()) ? mapping.successor(from) : from))
                .orElse(null);
    }
}
