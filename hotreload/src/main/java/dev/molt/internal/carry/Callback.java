package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.runtime.CallbackSite;
import dev.molt.internal.runtime.Forwarder;
import dev.molt.internal.shape.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A forwarder. Its lambda is made anew from the matching site in the new code, with its captures carried by name. */
final class Callback extends Node {
    private final Forwarder.State before;

    /** Where it goes; null if it has no place in the new code, or never had a site. */
    private final @Nullable CallbackSite site;

    private boolean written;

    private Callback(
            Forwarder old, @Nullable Forwarder replacement, @Nullable CallbackSite site, List<@Nullable Object> parts) {
        super(old, replacement, parts.toArray());
        this.site = site;
        before = old.state();
    }

    /** The forwarders that may need work, whoever holds them. */
    static List<Forwarder> registered(Succession succession) {
        List<Forwarder> all =
                new ArrayList<>(succession.before().platform().standIns().adapters());
        for (ScriptLoader loader : Stream.concat(succession.retiring().stream(), succession.bystanders().stream())
                .toList()) {
            for (CallbackSite site : loader.callbackSites()) {
                if (succession.reach().mayLead(site.host())
                        || Arrays.stream(site.factory().getParameterTypes()).anyMatch(succession.reach()::mayLead)) {
                    all.addAll(site.forwarders());
                }
            }
        }
        return all;
    }

    /** Whether it is a lambda of a script that the reload does not concern. */
    static boolean isSpared(Object value, Succession succession) {
        CallbackSite site =
                value instanceof Forwarder forwarder ? forwarder.state().site() : null;
        return site != null && succession.spares(site.host());
    }

    /** A forwarder stays the same object, unless its own interface is replaced. */
    static Function<Object, Node> maker(Class<?> type, Carry carry) {
        if (!carry.succession.replaces(type)) {
            return forwarder -> of((Forwarder) forwarder, (Forwarder) forwarder, carry);
        }
        List<Class<?>> interfaces = Arrays.stream(type.getInterfaces())
                .<Class<?>>map(carry.succession::successor)
                .toList();
        boolean possible = interfaces.stream().allMatch(each -> each != null && each.isInterface() && !each.isSealed());
        Forwarder prototype =
                possible ? carry.succession.after().platform().standIns().forwarder(interfaces) : null;
        return forwarder -> of((Forwarder) forwarder, prototype == null ? null : prototype.copy(), carry);
    }

    /** The parts are the owner, then the new site's captures; or an adapter's target alone. */
    private static Callback of(Forwarder old, @Nullable Forwarder replacement, Carry carry) {
        Forwarder.State state = old.state();
        CallbackSite from = state.site();
        if (from == null || state.target() == null) {
            return new Callback(old, replacement, null, Arrays.asList(state.target()));
        }
        CallbackSite to = carry.succession.replaces(from.host()) ? successor(from, carry.succession) : from;
        List<@Nullable Object> parts = to == null ? null : Captures.wantedBy(to, state);
        if (parts == null) {
            carry.notes.switchedOff(old, from.site().place());
            return new Callback(old, replacement, null, List.of());
        }
        return new Callback(old, replacement, to, parts);
    }

    private static @Nullable CallbackSite successor(CallbackSite from, Succession succession) {
        Site site = succession.successor(from.site());
        ScriptLoader loader = site == null ? null : succession.after().loaderOf(site.host());
        return site == null || loader == null ? null : loader.callbackSite(site);
    }

    @Override
    void fill(Carry carry) {
        if (Arrays.stream(parts).allMatch(carry::isReady)) {
            finish(carry);
        }
    }

    @Override
    void finish(Carry carry) {
        boolean staysAsItIs = replacement == old && site == before.site() && !anyPartChanges(carry);
        if (written || staysAsItIs) {
            return;
        }
        written = true;
        Forwarder forwarder = (Forwarder) old;
        String origin =
                before.site() == null ? before.origin() : before.site().site().place();
        Forwarder.State off = new Forwarder.State(null, null, null, origin);
        Forwarder.State after = retargeted(off, carry);
        carry.journal.onUndo(() -> forwarder.become(before));
        if (replacement != old) {
            forwarder.become(off);
        }
        if (replacement instanceof Forwarder current) {
            current.become(after);
            if (after.site() != null && after.site() != before.site()) {
                after.site().takeOver(current);
            }
        }
    }

    private Forwarder.State retargeted(Forwarder.State off, Carry carry) {
        List<@Nullable Object> values = resolvedParts(carry);
        if (site == null) {
            Object target = values.isEmpty() ? null : values.get(0);
            boolean fits = Arrays.stream(old.getClass().getInterfaces()).allMatch(type -> type.isInstance(target));
            return fits ? new Forwarder.State(target, null, null, off.origin()) : off;
        }
        boolean lostCapture =
                IntStream.range(1, parts.length).anyMatch(i -> values.get(i) == null && original(parts[i]) != null);
        Forwarder.State remade = lostCapture ? null : Captures.remake(site, values);
        if (remade == null) {
            carry.notes.switchedOff(old, off.origin());
            return off;
        }
        return remade;
    }
}
