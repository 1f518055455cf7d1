package dev.molt.internal.reload.shape;

import dev.molt.internal.graph.access.AddedField;
import dev.molt.internal.graph.access.Cell;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;

/**
 * Adds spare members to a class at its first load, because the JVM lets a patch add none later. Every class gets a
 * spare constructor. The topmost script class of a hierarchy also gets a spare reference, for added fields, and the
 * {@link #passThroughs}. Reflection shows none of them.
 */
public final class Spares extends ClassVisitor {
    public static final String CONSTRUCTOR = "(" + Type.getDescriptor(NewArguments.class) + ")V";

    /**
     * The name of a dummy field that is added to a class without fields. The JVM resolves the {@code Field} object of a
     * field that a patch has added to the class's first real field, so one must exist.
     */
    public static final String FILLER = "molt$filler";

    private static final String CELL = Type.getInternalName(Cell.class);

    private final ClassReader type;
    private final @Nullable Class<?> foreignSuperclass;
    private final boolean isInterface;
    private final boolean hasCells;
    private final Set<String> methods = new HashSet<>();
    private boolean hasFields;

    private Spares(ClassWriter writer, ClassReader type, @Nullable Class<?> foreignSuperclass) {
        super(Opcodes.ASM9, writer);
        this.type = type;
        this.foreignSuperclass = foreignSuperclass;
        isInterface = (type.getAccess() & Opcodes.ACC_INTERFACE) != 0;
        hasCells = foreignSuperclass != null && foreignSuperclass != Record.class && !isInterface;
    }

    /** Adds the spares to a class file. {@code foreignSuperclass} is its superclass, or null if that is a script. */
    public static byte[] addTo(byte[] bytes, @Nullable Class<?> foreignSuperclass) {
        ClassReader reader = new ClassReader(bytes);
        // Passing the reader lets ASM copy unchanged methods as bytes, without parsing them.
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new Spares(writer, reader, foreignSuperclass), 0);
        return writer.toByteArray();
    }

    /**
     * The <em>pass-throughs</em> that a class gets, with their access flags: overrides that only call {@code super}. If
     * an edit adds a {@code toString}, for example, the patch has a loaded method to put it in, which the JDK will
     * call.
     */
    public static Map<String, Integer> passThroughs(int classAccess, @Nullable Class<?> foreignSuperclass) {
        return foreignSuperclass == null || (classAccess & Opcodes.ACC_INTERFACE) != 0
                ? Map.of()
                : ForeignClass.of(foreignSuperclass).overridable();
    }

    @Override
    public @Nullable FieldVisitor visitField(
            int access, String name, String descriptor, @Nullable String signature, @Nullable Object value) {
        hasFields = true;
        return super.visitField(access, name, descriptor, signature, value);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
        methods.add(name + descriptor);
        // Load every method without "final". A later edit may remove that modifier and override the method in a new
        // class, and a patch cannot change a loaded method's modifiers.
        MethodVisitor code = super.visitMethod(access & ~Opcodes.ACC_FINAL, name, descriptor, signature, thrown);
        return hasCells && name.equals("<init>") ? notingBirth(code) : code;
    }

    @Override
    public void visitEnd() {
        if (hasCells) {
            super.visitField(
                    Opcodes.ACC_PRIVATE | Opcodes.ACC_TRANSIENT | Opcodes.ACC_SYNTHETIC,
                    Cell.SPARE_FIELD,
                    "L" + CELL + ";",
                    null,
                    null);
        } else if (!hasFields) {
            super.visitField(
                    Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_FINAL | Opcodes.ACC_SYNTHETIC,
                    FILLER,
                    "I",
                    null,
                    0);
        }
        if (!isInterface && !methods.contains("<init>" + CONSTRUCTOR)) {
            MethodVisitor code =
                    super.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, "<init>", CONSTRUCTOR, null, null);
            code.visitInsn(Opcodes.ACONST_NULL);
            code.visitInsn(Opcodes.ATHROW);
            code.visitMaxs(1, 2);
        }
        passThroughs(type.getAccess(), foreignSuperclass).forEach((member, access) -> {
            if (!methods.contains(member)) {
                writePassThrough(
                        member.substring(0, member.indexOf('(')), member.substring(member.indexOf('(')), access);
            }
        });
        super.visitEnd();
    }

    private void writePassThrough(String name, String descriptor, int access) {
        GeneratorAdapter code =
                new GeneratorAdapter(super.visitMethod(access, name, descriptor, null, null), access, name, descriptor);
        code.loadThis();
        code.loadArgs();
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, type.getSuperName(), name, descriptor, false);
        if (hasCells && name.equals("clone") && descriptor.equals("()Ljava/lang/Object;")) {
            code.dup();
            code.loadThis();
            code.swap();
            code.visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    Type.getInternalName(AddedField.class),
                    "separate",
                    "(Ljava/lang/Object;Ljava/lang/Object;)V",
                    false);
        }
        code.returnValue();
        int slots = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        code.visitMaxs(slots + 2, slots);
    }

    /**
     * Makes the constructor begin by storing {@code Cell.birth()} in the object's spare field. That cell ends the
     * object's list of added fields, and marks when the object was made. The store comes before the call of
     * {@code super}, as the JVM allows, because the superclass's constructor may already use an added field.
     */
    private MethodVisitor notingBirth(MethodVisitor constructor) {
        return new MethodVisitor(Opcodes.ASM9, constructor) {
            @Override
            public void visitCode() {
                super.visitCode();
                super.visitVarInsn(Opcodes.ALOAD, 0);
                super.visitMethodInsn(Opcodes.INVOKESTATIC, CELL, "birth", "()L" + CELL + ";", false);
                super.visitFieldInsn(Opcodes.PUTFIELD, type.getClassName(), Cell.SPARE_FIELD, "L" + CELL + ";");
            }

            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                super.visitMaxs(Math.max(maxStack, 2), maxLocals);
            }
        };
    }
}
