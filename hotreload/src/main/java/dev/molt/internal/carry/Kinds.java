package dev.molt.internal.carry;

import dev.molt.internal.property.Layout;
import dev.molt.internal.runtime.Forwarder;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the kind of node for each class, once per reload. */
final class Kinds {
    private static final Function<Object, Node> LEAF = value -> Node.fixed(value, value);

    private final Carry carry;
    private final Map<Class<?>, Function<Object, Node>> makers = new IdentityHashMap<>();
    private final Map<List<Class<?>>, FieldPlan> plans = new HashMap<>();

    Kinds(Carry carry) {
        this.carry = carry;
    }

    boolean isLeaf(Class<?> type) {
        return type == Float.class || type == Integer.class || type == String.class || makerFor(type) == LEAF;
    }

    Node nodeFor(Object value) {
        return makerFor(value.getClass()).apply(value);
    }

    FieldPlan plan(Class<?> old, Class<?> successor) {
        return plans.computeIfAbsent(
                List.of(old, successor),
                unused -> FieldPlan.of(
                        Layout.of(old).instanceFields(), Layout.of(successor).instanceFields(), carry.succession));
    }

    private Function<Object, Node> makerFor(Class<?> type) {
        Function<Object, Node> maker = makers.get(type);
        if (maker == null) {
            maker = Objects.requireNonNullElse(choose(type), LEAF);
            makers.put(type, maker);
        }
        return maker;
    }

    private @Nullable Function<Object, Node> choose(Class<?> type) {
        if (type.isArray()) {
            return carry.succession.reach().mayLead(type) ? value -> ArrayItems.of((Object[]) value, carry) : null;
        }
        if (Forwarder.class.isAssignableFrom(type)) {
            return Callback.maker(type, carry);
        }
        if (type.isHidden() || Reach.ENGINE_PARTS.stream().anyMatch(part -> part.isAssignableFrom(type))) {
            return null;
        }
        if (carry.succession.replaces(type)) {
            return new Successors(type, carry)::nodeFor;
        }
        return Layout.isJdk(type) ? JdkValues.maker(type, carry) : Survivor.maker(type, carry);
    }
}
