package dev.molt.internal.reload.bytecode;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * A field as its source declares it.
 *
 * @param type its generic signature, or its descriptor if it has none
 * @param annotations its annotations as text, for comparing
 * @param resets whether it is marked {@code @ResetOnReload}
 * @param constant the value of a compile-time constant, as its class file has it
 */
public record SourceField(
        String className,
        String name,
        String descriptor,
        String type,
        int access,
        String annotations,
        List<String> formerNames,
        boolean resets,
        @Nullable Object constant,
        @Nullable Initializer initializer) {

    /**
     * The fields of a compiled class by name, in the order of the source. {@code initializers} are by
     * {@code class.field}.
     */
    public static Map<String, SourceField> allOf(byte[] classFile, Map<String, Initializer> initializers) {
        ClassNode owner = ClassFiles.readDeclarations(classFile);
        Map<String, SourceField> fields = new LinkedHashMap<>();
        for (FieldNode field : owner.fields) {
            fields.put(
                    field.name,
                    new SourceField(
                            owner.name,
                            field.name,
                            field.desc,
                            Objects.requireNonNullElse(field.signature, field.desc),
                            field.access,
                            Annotations.toText(field.visibleAnnotations),
                            Annotations.formerNames(field.visibleAnnotations),
                            Annotations.has(field.visibleAnnotations, "Ldev/molt/ResetOnReload;"),
                            field.value,
                            initializers.get(owner.name + "." + field.name)));
        }
        return fields;
    }

    /** Its name and descriptor. */
    public String member() {
        return name + descriptor;
    }

    public boolean isStatic() {
        return (access & Opcodes.ACC_STATIC) != 0;
    }

    public boolean isFinal() {
        return (access & Opcodes.ACC_FINAL) != 0;
    }

    public boolean isSynthetic() {
        return (access & Opcodes.ACC_SYNTHETIC) != 0;
    }

    /** Whether the field's initial value can be computed without running a constructor or a static block. */
    public boolean standsAlone() {
        return initializer == null || initializer.standsAlone();
    }

    /**
     * A constant's value in the wrapper class of the field's type. A class file stores a boolean, char, byte or short
     * as an int.
     */
    public @Nullable Object boxedConstant() {
        if (!(constant instanceof Integer number)) {
            return constant;
        }
        return switch (descriptor) {
            case "Z" -> Boolean.valueOf(number != 0);
            case "C" -> Character.valueOf((char) number.intValue());
            case "B" -> Byte.valueOf(number.byteValue());
            case "S" -> Short.valueOf(number.shortValue());
            default -> number;
        };
    }
}
