package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import dev.molt.internal.core.script.ScriptStatics;
import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.bytecode.InternalNames;
import dev.molt.internal.reload.compile.CompiledFile;
import dev.molt.internal.reload.coroutine.CoroutineRewriter;
import dev.molt.internal.reload.rewrite.SerialVersion;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites a game's classes so that {@link ScriptStatics} can initialize them again, and applies the {@link
 * ReplayRewriter}.
 */
final class StaticsRewriter {
    private static final String RUNTIME = Type.getInternalName(ScriptStatics.class);
    private static final int MAX_CODE_BYTES = 65_535;

    /** The most bytes of bytecode that inserting one call of {@link ScriptStatics#use} adds to a method. */
    private static final int USE_BYTES = 6;

    private final GameClasses classes;
    private final Map<String, byte[]> output = new TreeMap<>();

    private StaticsRewriter(GameClasses classes) {
        this.classes = classes;
    }

    /**
     * Rewrites the classes of both collections, and returns their bytes by internal name. Only the static fields of
     * {@code scripts} can be reset. The code of {@code others}, such as tests, is rewritten so that it sees those
     * fields' new values.
     */
    static Map<String, byte[]> rewrite(Collection<CompiledFile> scripts, Collection<CompiledFile> others) {
        Map<String, byte[]> scriptClasses = classesOf(scripts);
        StaticsRewriter rewriter = new StaticsRewriter(new GameClasses(scriptClasses, classesOf(others)));
        for (CompiledFile file :
                Stream.concat(scripts.stream(), others.stream()).toList()) {
            try {
                file.classes().forEach((name, bytes) -> rewriter.rewrite(bytes, scriptClasses.containsKey(name)));
            } catch (MethodTooLargeException | ClassTooLargeException full) {
                throw new MoltException(
                        file.path() + " is too close to the JVM's limits for its statics to be reset: "
                                + full.getMessage() + ". Split that method or class.",
                        full);
            }
        }
        return rewriter.output;
    }

    private static Map<String, byte[]> classesOf(Collection<CompiledFile> files) {
        Map<String, byte[]> all = new HashMap<>();
        files.forEach(file -> all.putAll(file.classes()));
        return all;
    }

    private void rewrite(byte[] compiled, boolean isScript) {
        ClassNode type = withUses(compiled);
        if (classes.isEnum(type.name) || classes.hasStatics(type.name)) {
            // Reading the class again is the simplest way to get copies of its methods.
            InitializerCopies.add(type, withUses(compiled), classes);
        }
        if (classes.hasStatics(type.name)) {
            register(type);
            if (GameClasses.isInterface(type)) {
                write(holderFor(type));
            }
        }
        boolean hasNewMembers = isScript && ReplayRewriter.rewrite(type, classes);
        if ((hasNewMembers || classes.hasStatics(type.name)) && classes.mayBeSerializable(type.name)) {
            // The added members would change the class's default serialVersionUID. Declare the original value, as
            // players' saved games may hold serialized objects of this class.
            SerialVersion.declare(type, compiled);
        }
        write(type);
    }

    private void write(ClassNode type) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        output.put(type.name, writer.toByteArray());
    }

    private ClassNode withUses(byte[] compiled) {
        ClassNode type = GameClasses.read(compiled);
        CoroutineRewriter.rewrite(type);
        type.methods.stream().filter(method -> method.instructions.size() > 0).forEach(method -> addUses(type, method));
        return type;
    }

    /**
     * Inserts calls of {@link ScriptStatics#use}, which runs a class's static initializer again after a reset. They go
     * at the start of constructors and static methods, and before each access to a field that a reset changes.
     */
    private void addUses(ClassNode type, MethodNode method) {
        boolean initializesOwnClass = method.name.equals("<init>")
                || (method.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == Opcodes.ACC_STATIC;
        Set<String> atEntry = new LinkedHashSet<>();
        if (initializesOwnClass && classes.hasStatics(type.name) && !method.name.equals("<clinit>")) {
            atEntry.add(type.name);
        }
        Map<AbstractInsnNode, String> uses = new LinkedHashMap<>();
        InsnList code = method.instructions;
        for (AbstractInsnNode instruction : code.toArray()) {
            if (instruction instanceof FieldInsnNode access) {
                classes.find(access.owner, access.name).filter(this::isReset).ifPresent(declared -> {
                    String used = nameable(declared, access, type);
                    if (!(initializesOwnClass && used.equals(type.name))) {
                        uses.put(access, used);
                    }
                    if (GameClasses.isInterface(declared.owner())) {
                        redirectToHolder(code, access, declared.owner());
                    }
                });
            } else if (instruction instanceof MethodInsnNode call && call.owner.equals("java/lang/Class")) {
                addReflectiveUse(code, call);
            }
        }
        CodeSizeEvaluator size = new CodeSizeEvaluator(null);
        code.accept(size);
        code.resetLabels();
        if (size.getMaxSize() + USE_BYTES * uses.size() < MAX_CODE_BYTES / 2) {
            uses.forEach((access, used) -> code.insertBefore(access, use(used)));
        } else {
            // In a very large method, such as one that fills a table, call ScriptStatics.use once for each class, on
            // entry. A call before each field access could exceed the JVM's limit on a method's size, or the range of a
            // 16-bit jump.
            atEntry.addAll(uses.values());
        }
        InsnList entry = new InsnList();
        atEntry.forEach(used -> entry.add(use(used)));
        code.insert(entry);
    }

    /**
     * Whether a reset of the statics gives this field a new value. That includes the instance fields of an enum, as its
     * constants are constructed again.
     */
    private boolean isReset(GameClasses.Declared declared) {
        return classes.isEnum(declared.owner().name)
                ? (declared.field().access & Opcodes.ACC_SYNTHETIC) == 0
                : classes.hasStatics(declared.owner().name) && GameClasses.isStaticState(declared.field());
    }

    /**
     * Returns the class to pass to {@link ScriptStatics#use} for a field access. That is the declaring class if
     * {@code user} may access it, and otherwise the subclass that the instruction names.
     */
    private static String nameable(GameClasses.Declared declared, FieldInsnNode access, ClassNode user) {
        ClassNode owner = declared.owner();
        return (owner.access & Opcodes.ACC_PUBLIC) != 0
                        || InternalNames.packageOf(owner.name).equals(InternalNames.packageOf(user.name))
                ? owner.name
                : access.owner;
    }

    /**
     * Inserts a call of {@link ScriptStatics#use} if {@code call} is {@code Class.forName}, {@code getFields} or a
     * similar reflective method. Scripts call those to run a static block or to read static values, so the class must
     * be initialized again after a reset.
     */
    private static void addReflectiveUse(InsnList code, MethodInsnNode call) {
        InsnList use = new InsnList();
        use.add(new InsnNode(Opcodes.DUP));
        use.add(callOfUse());
        if (call.name.equals("forName") && call.desc.startsWith("(Ljava/lang/String;)")) {
            code.insert(call, use);
        } else if (call.name.matches("get(Declared)?Fields|getEnumConstants")) {
            code.insertBefore(call, use);
        } else if (call.name.matches("get(Declared)?Field")) {
            use.insert(new InsnNode(Opcodes.SWAP));
            use.add(new InsnNode(Opcodes.SWAP));
            code.insertBefore(call, use);
        }
    }

    /**
     * Redirects an access of an interface's field to the generated class that holds its current value. The original
     * instruction is kept, because it makes the JVM initialize the interface.
     */
    private static void redirectToHolder(InsnList code, FieldInsnNode access, ClassNode declarer) {
        boolean wide = Type.getType(access.desc).getSize() == 2;
        InsnList added = new InsnList();
        added.add(new FieldInsnNode(
                access.getOpcode(), InitializerCopies.homeOfStatics(declarer), access.name, access.desc));
        if (access.getOpcode() == Opcodes.GETSTATIC) {
            added.insert(new InsnNode(wide ? Opcodes.POP2 : Opcodes.POP));
            code.insert(access, added);
        } else {
            added.insert(new InsnNode(wide ? Opcodes.DUP2 : Opcodes.DUP));
            code.insertBefore(access, added);
        }
    }

    private static ClassNode holderFor(ClassNode type) {
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC;
        ClassNode holder = new ClassNode();
        holder.visit(type.version, access, InitializerCopies.homeOfStatics(type), null, "java/lang/Object", null);
        type.fields.stream()
                .filter(GameClasses::isStaticState)
                .forEach(field -> holder.visitField(access | Opcodes.ACC_STATIC, field.name, field.desc, null, null));
        return holder;
    }

    private static void register(ClassNode type) {
        InsnList call = new InsnList();
        call.add(new LdcInsnNode(Type.getObjectType(type.name)));
        call.add(new LdcInsnNode(new Handle(
                Opcodes.H_INVOKESTATIC, type.name, ScriptStatics.INITIALIZER, "()V", GameClasses.isInterface(type))));
        call.add(new MethodInsnNode(
                Opcodes.INVOKESTATIC, RUNTIME, "register", "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;)V"));
        ClassFiles.ensureStaticInitializer(type).instructions.insert(call);
    }

    private static InsnList use(String className) {
        InsnList call = new InsnList();
        call.add(new LdcInsnNode(Type.getObjectType(className)));
        call.add(callOfUse());
        return call;
    }

    private static MethodInsnNode callOfUse() {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, RUNTIME, "use", "(Ljava/lang/Class;)V");
    }
}
