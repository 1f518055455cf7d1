package dev.molt.internal.carry;

import dev.molt.internal.load.ScriptLoader;
import dev.molt.internal.property.Layout;
import dev.molt.internal.runtime.Tombstone;
import dev.molt.internal.script.Reflect;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what the objects of one replaced class become. */
final class Successors {
    private final Class<?> type;
    private final Carry carry;
    private @Nullable Class<?> successor;
    private @Nullable FieldPlan plan;

    Successors(Class<?> type, Carry carry) {
        this.type = type;
        this.carry = carry;
        successor = carry.succession.successor(type);
    }

    /** The constant of the same or a former name in the enum's successor. */
    static @Nullable Object constantFor(Enum<?> old, Succession succession) {
        Class<?> successor = succession.successor(old.getDeclaringClass());
        List<Field> constants = successor == null
                ? List.of()
                : Layout.of(successor).staticFields().stream()
                        .filter(Field::isEnumConstant)
                        .toList();
        return Stream.concat(
                        constants.stream().filter(constant -> constant.getName().equals(old.name())),
                        constants.stream()
                                .filter(constant -> Layout.formerNames(constant).contains(old.name())))
                .findFirst()
                .map(constant -> Reflect.get(constant, null))
                .orElse(null);
    }

    Node nodeFor(Object old) {
        if (old instanceof Enum<?> constant) {
            return constantNode(constant);
        }
        Object given = carry.givenShell(old);
        if (given != null) {
            return Moved.constructed(old, given, planFor(given.getClass()), carry);
        }
        if (JdkBase.isUnmovable(type)) {
            carry.notes.warn(
                    ScriptLoader.placeOf(type, "") + ": an object that extends "
                            + JdkBase.of(type).getSimpleName()
                            + " cannot move to new code, so it runs the old code on the old objects. End it in beforeReload(), and make it anew in afterReload().");
            return Node.fixed(old, old);
        }
        if (type.isAnonymousClass() && (successor == null || Tombstone.class.isAssignableFrom(successor))) {
            carry.notes.switchedOff(old, origin());
        }
        if (successor == null && (type.isAnonymousClass() || old instanceof Tombstone)) {
            successor = tombstone();
        }
        if (successor == null || Modifier.isAbstract(successor.getModifiers()) || successor.isEnum()) {
            carry.notes.vanished(type);
            return Node.fixed(old, null);
        }
        return Moved.blank(old, successor, planFor(successor), carry);
    }

    private FieldPlan planFor(Class<?> shellClass) {
        if (plan == null) {
            plan = carry.kinds().plan(type, shellClass);
        }
        return plan;
    }

    private Node constantNode(Enum<?> old) {
        Object constant = constantFor(old, carry.succession);
        if (constant != null) {
            return Moved.constructed(old, constant, carry.kinds().plan(type, constant.getClass()), carry);
        }
        Class<?> declaring = old.getDeclaringClass();
        carry.notes.warn(ScriptLoader.placeOf(declaring, old.name()) + ": the constant " + declaring.getSimpleName()
                + "." + old.name() + " is gone, so references to it now read null. Renamed it? Add @FormerName(\""
                + old.name() + "\").");
        return Node.fixed(old, null);
    }

    private @Nullable Class<?> tombstone() {
        Class<?> supertype = Arrays.stream(type.getInterfaces())
                .filter(each -> each != Tombstone.class)
                .findFirst()
                .orElse(type.getSuperclass());
        Class<?> current = carry.succession.successor(supertype);
        if (current == null || current.isSealed() || Modifier.isFinal(current.getModifiers())) {
            return null;
        }
        Set<String> methods =
                Arrays.stream(type.getDeclaredMethods()).map(Method::getName).collect(Collectors.toSet());
        return carry.succession.after().platform().standIns().tombstone(current, methods, origin());
    }

    private String origin() {
        return type.isAnonymousClass() ? ScriptLoader.placeOf(type, "") : "an earlier version of a script";
    }
}
