package dev.molt.internal.reload.carry;

import static java.util.Objects.requireNonNull;

import dev.molt.Component;
import dev.molt.internal.core.actor.Slot;
import dev.molt.internal.core.property.Layout;
import dev.molt.internal.core.property.Successors;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.graph.Adapter;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.access.OpenField;
import dev.molt.internal.reload.load.SourceFacts;
import dev.molt.internal.reload.runtime.RemovedCallback;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TimerTask;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each object of a replaced class a new one of the class's successor. */
final class ObjectMigration implements Migration {
    /**
     * The classes whose objects the JVM or the system holds by identity. A copy of a running thread, for example,
     * would not be that thread.
     */
    private static final Set<String> UNMOVABLE =
            Set.of("java.lang.Thread", "java.lang.ClassLoader", "java.awt.Component");

    private final Class<?> type;
    private final Carry carry;
    private final boolean isMovable;
    private final boolean isContainer;

    private @Nullable Class<?> successor;

    /**
     * The {@link FieldTransfer} for the class of the latest replacement object, cached for the next one. All
     * replacements have the same class, except for enum constants that have their own bodies.
     */
    private @Nullable FieldTransfer transfer;

    ObjectMigration(Class<?> type, Carry carry) {
        this.type = type;
        this.carry = carry;
        isMovable = !type.isHidden() && isMovable(JdkClasses.baseOf(type));
        isContainer = ContainerRepair.concerns(type);
        successor = carry.mapping.successor(type);
    }

    /** The constant of the same or a former name in the enum's successor. */
    static @Nullable Object constantFor(Enum<?> old, ClassMapping mapping) {
        Class<?> successor = mapping.successor(old.getDeclaringClass());
        List<Field> constants = successor == null
                ? List.of()
                : Layout.of(successor).staticFields().stream()
                        .filter(Field::isEnumConstant)
                        .toList();
        Field constant = Successors.field(
                requireNonNull(Layout.of(old.getDeclaringClass()).declaredField(old.name())), constants);
        return constant == null ? null : Reflect.get(constant, null);
    }

    @Override
    public boolean replaces() {
        return isMovable;
    }

    @Override
    public @Nullable Object replacementFor(Object old) {
        if (!isMovable) {
            requireFinished(old);
            return old;
        } else if (old instanceof TimerTask) {
            // A timer holds a task by identity, but only while it is scheduled.
            requireFinished(old);
        }
        Object replacement = old instanceof Enum<?> constant ? constant(constant) : carry.madeFor(old);
        if (replacement == null && !(old instanceof Enum<?>)) {
            replacement = blank(old);
        }
        if (replacement == null) {
            return null;
        }
        transferTo(replacement).begin(old, replacement);
        if (isContainer) {
            carry.containers.note(old);
        }
        return replacement;
    }

    @Override
    public @Nullable Adapter adapter() {
        return transfer == null ? null : transfer.adapter();
    }

    @Override
    public void write(Object old, Object replacement) {
        // Running an enum's initializer again makes duplicates of its constants. Skip those, or they would overwrite
        // the real constant's successor.
        if (replacement != old
                && !(old instanceof Enum<?> constant
                        && OpenField.of(constant.getDeclaringClass(), constant.name())
                                        .get(null)
                                != old)) {
            transferTo(replacement).write(old, replacement);
        }
    }

    /**
     * Makes the save wait unless an object that cannot be replaced, such as a thread, has finished. It would otherwise
     * go on running old code on objects that the game no longer uses.
     */
    private void requireFinished(Object old) {
        boolean isFinished = old instanceof Thread thread && thread.getState() == Thread.State.TERMINATED
                || old instanceof Future<?> future && future.isDone()
                || old instanceof TimerTask task && !Timers.isPending(task);
        if (!isFinished) {
            throw type.isHidden()
                    ? new SaveWaits(
                            SourceFacts.placeOf(type.getNestHost(), ""),
                            "a stream that is still held runs a lambda of the old code")
                    : new SaveWaits(
                            SourceFacts.placeOf(type, ""),
                            "a live object that extends "
                                    + JdkClasses.baseOf(type).getSimpleName() + " cannot move to the new code");
        }
    }

    private FieldTransfer transferTo(Object replacement) {
        if (transfer == null || !transfer.isTo(replacement.getClass())) {
            transfer = new FieldTransfer(type, replacement.getClass(), carry);
        }
        return transfer;
    }

    private @Nullable Object constant(Enum<?> old) {
        Object constant = constantFor(old, carry.mapping);
        if (constant == null) {
            carry.warnings.constantIsGone(old);
        }
        return constant;
    }

    /** Allocates the replacement without running a script's constructor, whose side effects must not happen twice. */
    private @Nullable Object blank(Object old) {
        boolean wasCallback = old instanceof RemovedCallback
                || (successor == null || RemovedCallback.class.isAssignableFrom(successor)) && type.isAnonymousClass();
        if (wasCallback) {
            successor = successor == null ? removedCallbackClass() : successor;
        }
        if (successor == null || Modifier.isAbstract(successor.getModifiers()) || successor.isEnum()) {
            carry.warnings.vanished(type);
            return null;
        }
        Object blank = JdkClasses.allocate(successor, type);
        if (wasCallback && !(old instanceof RemovedCallback)) {
            carry.warnings.switchedOffIfHeld(blank, origin());
        }
        Slot slot = old instanceof Component component ? Slot.of(component) : null;
        if (slot != null && blank instanceof Component newcomer) {
            slot.adopt(newcomer);
        }
        return blank;
    }

    private @Nullable Class<?> removedCallbackClass() {
        Class<?> supertype = Arrays.stream(type.getInterfaces())
                .filter(each -> each != RemovedCallback.class)
                .findFirst()
                .orElse(type.getSuperclass());
        Class<?> current = carry.mapping.successor(supertype);
        if (current == null || current.isSealed() || Modifier.isFinal(current.getModifiers())) {
            return null;
        }
        Set<String> methods =
                Arrays.stream(type.getDeclaredMethods()).map(Method::getName).collect(Collectors.toSet());
        return carry.mapping.after().platform().callbackClasses().removedCallbackClass(current, methods, origin());
    }

    private String origin() {
        return type.isAnonymousClass() ? SourceFacts.placeOf(type, "") : "an earlier version of a script";
    }

    private static boolean isMovable(Class<?> jdkBase) {
        for (Class<?> each = jdkBase; each != null; each = each.getSuperclass()) {
            if (UNMOVABLE.contains(each.getName())) {
                return false;
            }
        }
        return ObjectKind.of(jdkBase) == ObjectKind.FIELDS
                && !Future.class.isAssignableFrom(jdkBase)
                && !AutoCloseable.class.isAssignableFrom(jdkBase);
    }
}
