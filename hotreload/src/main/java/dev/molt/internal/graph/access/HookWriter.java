package dev.molt.internal.graph.access;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.graph.access.JdkHooks.HookKind;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.ClassDefinition;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Inserts calls of {@link JdkHooks} into a few methods of the JDK. The JDK's loader cannot see Molt's classes, so the
 * calls go through the <em>switchboard</em>, a generated class in {@code java.lang} that holds the hooks in an array.
 */
final class HookWriter extends MethodVisitor {
    static final String HOOKS = "hooks";

    private static final String SWITCHBOARD = "java/lang/MoltHooks";
    private static final String FUNCTION = "java/util/function/BiFunction";
    private static final String CALL = "(Ljava/lang/Object;ILjava/lang/Object;)Ljava/lang/Object;";

    /** The methods that get a hook, by class. Each key is a prefix of a method's name and descriptor. */
    private static final Map<String, Map<String, HookKind>> PLACES = Map.of(
            "java/lang/Class",
            Map.of(
                    "privateGetDeclared", HookKind.ALL_MEMBERS,
                    "forName(Ljava/lang/String;", HookKind.FOR_NAME,
                    "getDeclaredFields()", HookKind.FIELDS_LISTED,
                    "getFields()", HookKind.FIELDS_LISTED,
                    "getDeclaredMethods()", HookKind.METHODS_LISTED,
                    "getMethods()", HookKind.METHODS_LISTED),
            "java/lang/invoke/MethodHandles$Lookup",
            Map.of(
                    "unreflect(", HookKind.HANDLE,
                    "unreflectConstructor(", HookKind.HANDLE,
                    "unreflectGetter(", HookKind.HANDLE,
                    "unreflectSetter(", HookKind.SETTER),
            "java/lang/invoke/MemberName",
            Map.of("<init>(Ljava/lang/reflect/", HookKind.REFUSE),
            "jdk/internal/misc/Unsafe",
            Map.of("objectFieldOffset(Ljava/lang/reflect/", HookKind.REFUSE, "staticFieldOffset(", HookKind.REFUSE),
            "java/lang/StackTraceElement",
            Map.of(
                    "of(Ljava/lang/Throwable;I)",
                    HookKind.STACK_TRACE,
                    "of(Ljava/lang/Object;I)",
                    HookKind.STACK_TRACE));

    private final HookKind hook;

    private HookWriter(MethodVisitor code, HookKind hook) {
        super(Opcodes.ASM9, code);
        this.hook = hook;
    }

    /** Generates the switchboard: a class with a static array of the hooks, and a method that calls one by index. */
    static byte[] switchboard() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, SWITCHBOARD, null, "java/lang/Object", null);
        writer.visitField(access, HOOKS, "[L" + FUNCTION + ";", null, null);
        MethodVisitor code = writer.visitMethod(access, "call", CALL, null, null);
        code.visitFieldInsn(Opcodes.GETSTATIC, SWITCHBOARD, HOOKS, "[L" + FUNCTION + ";");
        code.visitVarInsn(Opcodes.ILOAD, 1);
        code.visitInsn(Opcodes.AALOAD);
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitVarInsn(Opcodes.ALOAD, 2);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE,
                FUNCTION,
                "apply",
                "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;",
                true);
        code.visitInsn(Opcodes.ARETURN);
        code.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    static ClassDefinition[] hookedClasses() throws ReflectiveOperationException {
        return hookedClasses(PLACES);
    }

    /**
     * Returns new bytecode for the application class loader's superclass, whose {@code loadClass} then asks Molt first.
     * Only a program with its own {@code main} needs this hook.
     */
    static ClassDefinition[] hookedLoader() throws ReflectiveOperationException {
        return hookedClasses(Map.of(
                "jdk/internal/loader/BuiltinClassLoader",
                Map.of("loadClass(Ljava/lang/String;Z)", HookKind.LOAD_CLASS)));
    }

    private static ClassDefinition[] hookedClasses(Map<String, Map<String, HookKind>> byClass)
            throws ReflectiveOperationException {
        List<ClassDefinition> definitions = new ArrayList<>();
        for (Map.Entry<String, Map<String, HookKind>> places : byClass.entrySet()) {
            Class<?> type = Class.forName(places.getKey().replace('/', '.'));
            try (InputStream in = type.getResourceAsStream("/" + places.getKey() + ".class")) {
                definitions.add(
                        new ClassDefinition(type, hooked(new ClassReader(requireNonNull(in)), places.getValue())));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return definitions.toArray(new ClassDefinition[0]);
    }

    private static byte[] hooked(ClassReader reader, Map<String, HookKind> places) throws NoSuchMethodException {
        Set<HookKind> missing = EnumSet.copyOf(places.values());
        // Passing the reader lets ASM copy the bytes of the methods that get no hook, without parsing them.
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] thrown) {
                        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
                        String method = name.concat(descriptor);
                        for (Map.Entry<String, HookKind> place : places.entrySet()) {
                            if (method.startsWith(place.getKey())) {
                                missing.remove(place.getValue());
                                return new HookWriter(code, place.getValue());
                            }
                        }
                        return code;
                    }
                },
                0);
        if (!missing.isEmpty()) {
            throw new NoSuchMethodException(reader.getClassName() + " has no place for " + missing);
        }
        return writer.toByteArray();
    }

    @Override
    public void visitCode() {
        super.visitCode();
        if (hook == HookKind.ALL_MEMBERS || hook == HookKind.STACK_TRACE || hook == HookKind.FOR_NAME) {
            return;
        }
        if (hook == HookKind.LOAD_CLASS) {
            super.visitVarInsn(Opcodes.ALOAD, 0);
            pushHookIndex();
            super.visitVarInsn(Opcodes.ALOAD, 1);
            super.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCHBOARD, "call", CALL, false);
        } else {
            super.visitVarInsn(
                    Opcodes.ALOAD, hook == HookKind.FIELDS_LISTED || hook == HookKind.METHODS_LISTED ? 0 : 1);
            callHook();
        }
        if (hook == HookKind.HANDLE || hook == HookKind.SETTER || hook == HookKind.LOAD_CLASS) {
            Label ordinary = new Label();
            super.visitInsn(Opcodes.DUP);
            super.visitJumpInsn(Opcodes.IFNULL, ordinary);
            super.visitTypeInsn(
                    Opcodes.CHECKCAST,
                    hook == HookKind.LOAD_CLASS ? "java/lang/Class" : "java/lang/invoke/MethodHandle");
            super.visitInsn(Opcodes.ARETURN);
            super.visitLabel(ordinary);
            super.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Object"});
        }
        super.visitInsn(Opcodes.POP);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (hook == HookKind.FOR_NAME && name.equals("forName0")) {
            exchangeLoader(descriptor);
        }
        boolean asksTheJvm = hook == HookKind.ALL_MEMBERS && name.startsWith("getDeclared") && name.endsWith("0");
        if (asksTheJvm) {
            // Copy the class and the flag "publicOnly" for the hook call that follows. The flag, 0 or 1, serves as the
            // hook's index: ALL_MEMBERS or PUBLIC_MEMBERS.
            super.visitInsn(Opcodes.DUP2);
        }
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (asksTheJvm) {
            super.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCHBOARD, "call", CALL, false);
            super.visitTypeInsn(
                    Opcodes.CHECKCAST, Type.getReturnType(descriptor).getInternalName());
        }
    }

    @Override
    public void visitInsn(int opcode) {
        if (hook == HookKind.STACK_TRACE && opcode == Opcodes.ARETURN) {
            callHook();
            super.visitTypeInsn(Opcodes.CHECKCAST, "[Ljava/lang/StackTraceElement;");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 3, maxLocals);
    }

    /**
     * Emits code in {@code Class.forName} that replaces the class loader on the stack with the hook's choice. Depending
     * on the JDK's version, the loader is on top of the stack or just under the calling class.
     */
    private void exchangeLoader(String descriptor) {
        int uncover = descriptor.contains("Ljava/lang/ClassLoader;)") ? Opcodes.NOP : Opcodes.SWAP;
        super.visitInsn(uncover);
        super.visitVarInsn(Opcodes.ALOAD, 0);
        super.visitInsn(Opcodes.SWAP);
        pushHookIndex();
        super.visitInsn(Opcodes.SWAP);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCHBOARD, "call", CALL, false);
        super.visitTypeInsn(Opcodes.CHECKCAST, "java/lang/ClassLoader");
        super.visitInsn(uncover);
    }

    private void pushHookIndex() {
        super.visitIntInsn(Opcodes.BIPUSH, List.of(HookKind.values()).indexOf(hook));
    }

    private void callHook() {
        pushHookIndex();
        super.visitInsn(Opcodes.ACONST_NULL);
        super.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCHBOARD, "call", CALL, false);
    }
}
