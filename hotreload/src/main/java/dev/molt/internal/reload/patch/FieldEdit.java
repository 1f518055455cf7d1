package dev.molt.internal.reload.patch;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.Initializer;
import dev.molt.internal.reload.rewrite.Rewritten;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * An edit to a field's first value that concerns what is already live.
 *
 * @param constant the new value of a static compile-time constant, as its class file has it
 */
record FieldEdit(
        String className, String name, Kind kind, @Nullable Object constant) {
    enum Kind {
        /** A compile-time constant, whose field takes the new value. */
        CONSTANT,
        /** A static final, which is evaluated again. */
        STATIC_FINAL,
        /** A constant initializer. Each field that still holds the old initial value takes the new one. */
        INITIAL_VALUE,
        /** Any other initializer. Live values stay, but it is evaluated once, so that a throw undoes the reload as in a swap. */
        TRIAL
    }

    /** The edits between two versions of a class that have the same shape, in the order of the fields. */
    static List<FieldEdit> between(
            ClassNode before, Rewritten oldFile, ClassNode after, Rewritten newFile, boolean isComponent)
            throws NeedsSwap {
        List<FieldEdit> edits = new ArrayList<>();
        for (FieldNode field : after.fields) {
            FieldNode old = ClassFiles.field(before, field.name);
            String key = after.name + "." + field.name;
            Kind kind = old == null
                    ? null
                    : kindOf(
                            old,
                            field,
                            oldFile.initializers().get(key),
                            newFile.initializers().get(key));
            if (kind == null || kind == Kind.TRIAL && (field.access & Opcodes.ACC_STATIC) == 0 && !isComponent) {
                continue;
            }
            // A patch knows where the components are, but only a swap searches for other objects.
            if ((field.access & Opcodes.ACC_STATIC) == 0 && !isComponent) {
                throw new NeedsSwap(
                        "the initializer of '" + field.name + "' was edited, in a class that is not a component");
            }
            if (kind != Kind.CONSTANT && (after.access & Opcodes.ACC_INTERFACE) != 0) {
                throw new NeedsSwap("the interface's field '" + field.name + "' was edited");
            }
            if (kind == Kind.STATIC_FINAL
                    && !requireNonNull(newFile.initializers().get(key)).standsAlone()) {
                throw new NeedsSwap("'" + field.name + "' was edited, and a static block works on it");
            }
            edits.add(new FieldEdit(after.name, field.name, kind, field.value));
        }
        return edits;
    }

    private static @Nullable Kind kindOf(
            FieldNode old, FieldNode field, @Nullable Initializer before, @Nullable Initializer now) {
        if (field.value != null) {
            return field.value.equals(old.value) ? null : Kind.CONSTANT;
        }
        if (now == null) {
            return null;
        }
        if ((field.access & Opcodes.ACC_STATIC) != 0 && (field.access & Opcodes.ACC_FINAL) != 0) {
            return before == null || before.fingerprint().equals(now.fingerprint()) ? null : Kind.STATIC_FINAL;
        }
        if (now.isEditedConstant(before)) {
            return Kind.INITIAL_VALUE;
        }
        // An instance field's initializer that calls script code could register a live component a second time.
        boolean mayTry = (field.access & Opcodes.ACC_STATIC) != 0 || now.kind() == Initializer.Kind.PLAIN;
        return mayTry && (before == null || !before.fingerprint().equals(now.fingerprint())) ? Kind.TRIAL : null;
    }

    /** A constant as a value of the field's type. A class file has an int for each of the smaller types. */
    static Object constantAs(Class<?> type, @Nullable Object constant) {
        if (!(constant instanceof Integer number) || type == int.class) {
            return requireNonNull(constant);
        } else if (type == boolean.class) {
            return number != 0;
        } else if (type == char.class) {
            return (char) number.intValue();
        } else if (type == byte.class) {
            return number.byteValue();
        }
        return number.shortValue();
    }
}
