package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.bytecode.Site;
import dev.molt.internal.reload.bytecode.SiteMatcher;
import dev.molt.internal.reload.runtime.CallbackSite;
import dev.molt.internal.reload.runtime.Forwarder;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Creates a live lambda again from its new code, and matches its captured variables by name. */
public final class Captures {
    private Captures() {}

    /**
     * Returns the values needed to create a live lambda again at the site {@code to}: first the {@code this} of the
     * code that created it, and then the variables that the new site captures. Returns null if the site captures a
     * variable that the old lambda did not.
     */
    public static @Nullable List<@Nullable Object> wantedBy(CallbackSite to, Forwarder.State state) {
        CallbackSite from = requireNonNull(state.site());
        List<@Nullable Object> values = new ArrayList<>();
        values.add(state.owner());
        values.addAll(CallbackSite.capturesOf(requireNonNull(state.target())));
        return to == from ? values : byName(from.site(), values, to.site());
    }

    /**
     * Reorders a lambda's owner and captured values from the order of one site to that of another. Returns null if the
     * new site captures a variable for which there is no value.
     */
    static @Nullable List<@Nullable Object> byName(Site from, List<@Nullable Object> values, Site to) {
        if (from.captures().equals(to.captures())) {
            return values;
        }
        List<String> names = SiteMatcher.capturesFor(from, to);
        if (names == null) {
            return null;
        }
        Object owner = values.get(0);
        List<@Nullable Object> ordered = new ArrayList<>(values.subList(0, 1));
        for (String name : names) {
            int index = from.captures().indexOf(name);
            Object value = index >= 0 ? values.get(index + 1) : name.equals(Site.THIS) ? owner : ownField(owner, name);
            if (index < 0 && value == null) {
                return null;
            }
            ordered.add(value);
        }
        return ordered;
    }

    /**
     * Creates the lambda at the site, and returns the state that points a forwarder at it. {@code values} holds the
     * {@code this} of the creating code, and then the captured variables. Returns null if a captured value cannot be
     * converted to its new type.
     */
    public static Forwarder.@Nullable State remake(CallbackSite site, List<@Nullable Object> values) {
        List<Class<?>> types = site.captureTypes();
        @Nullable Object[] captures = new Object[types.size()];
        for (int i = 0; i < captures.length; i++) {
            Object value = values.get(i + 1);
            captures[i] = types.get(i).isInstance(value) ? value : Conversions.convert(value, types.get(i));
            if (captures[i] == Conversions.LOSSY) {
                return null;
            }
        }
        return new Forwarder.State(site.make(captures), values.get(0), site, "");
    }

    /**
     * Reads a field of the lambda's owner. An edit from {@code () -> door.open()} to {@code door::open} needs that,
     * because the method reference captures the value of {@code door}, where the lambda captured {@code this}.
     */
    private static @Nullable Object ownField(@Nullable Object owner, String capture) {
        Field field = owner == null
                ? null
                : Layout.of(owner.getClass()).namedFields().get(capture.substring(Site.OWN_FIELD.length()));
        return field == null ? null : Reflect.get(field, owner);
    }
}
