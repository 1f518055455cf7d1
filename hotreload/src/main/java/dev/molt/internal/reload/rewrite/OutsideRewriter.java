package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.ClassFiles;
import dev.molt.internal.reload.runtime.OutsideWatch;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Notifies {@link OutsideWatch} before each call that may reach a file, the network, a process or another thread. */
final class OutsideRewriter {
    private static final String WATCH = Type.getInternalName(OutsideWatch.class);
    private static final String USES_STREAM = "usesStream";

    private static final Pattern OWNERS =
            Pattern.compile("java/(io/|nio/|net/|sql/|security/|awt/Desktop|lang/(Thread|Process|Runtime)"
                    + "|util/(concurrent/|prefs/|logging/|zip/|jar/|Timer|Scanner|Formatter))");

    // Each of these patterns matches the start of a call's owner, name and descriptor.
    private static final Pattern EFFECT = Pattern.compile(String.join(
            "|",
            "java/nio/file/Files\\.(write|create|delete|move|copy|set|newOutputStream|newBufferedWriter)",
            "java/io/File\\.(create|delete|mkdir|renameTo|set)",
            "java/io/(FileOutputStream|FileWriter|PrintWriter|PrintStream)\\.<init>\\(L(java/lang/String|java/io/File);",
            "java/(io/RandomAccessFile|nio/channels/\\w*Channel)\\.(write|setLength|truncate|transfer|send|connect)",
            "java/net/(\\w*Socket\\.(<init>\\(L|connect|send)|\\w*URLConnection\\.(connect|getOutputStream|getResponseCode))",
            "java/net/http/(HttpClient|WebSocket)\\.send",
            "java/lang/(ProcessBuilder\\.start|Runtime\\.exec)",
            "java/util/(prefs/Preferences\\.(put|remove|clear)|logging/FileHandler\\.)",
            "java/awt/Desktop\\.(browse|open|mail)",
            "java/sql/\\w*Statement\\.execute(?!Query)",
            "(javax|com/fasterxml)/.*\\.write\\w*\\(.*Ljava/io/File;"));

    private static final Pattern HAND_OFF = Pattern.compile(String.join(
            "|",
            "java/lang/Thread[\\w$]*\\.start",
            "java/util/Timer\\.schedule",
            "java/util/concurrent/\\w*(Executor|Service|Pool)\\.(execute|submit|invoke|schedule)",
            "java/util/concurrent/(\\w+\\.\\w+Async|ForkJoinTask\\.fork)",
            "java/util/concurrent/CompletableFuture\\.(orTimeout|completeOnTimeout)"));

    private static final Pattern ADVANCE = Pattern.compile(
            "java/util/concurrent/(\\w*Future\\w*\\.(complete(Exceptionally)?|cancel|obtrude\\w+|run)\\("
                    + "|CountDownLatch\\.countDown|Semaphore\\.(acquire|tryAcquire|release|drain)"
                    + "|Phaser\\.(arrive|register|bulkRegister|forceTermination))");

    private static final Pattern READ = Pattern.compile(String.join(
            "|",
            "java/nio/(file/Files|channels/\\w+)\\.",
            "java/io/(File\\.(exists|is(File|Directory)|length|list|lastModified)|RandomAccessFile\\.)",
            "java/(net/(\\w*Socket|\\w*URLConnection|URL\\.open)|sql/|util/prefs/|security/SecureRandom\\.)",
            "java/lang/(Process\\.|Thread\\.(join|isAlive|getState)|Runtime\\.\\w+Memory)",
            "java/util/concurrent/\\w*Future\\w*\\.(get|join|is)",
            "(javax|com/fasterxml)/.*\\.read\\w*\\(Ljava/io/File;"));

    /**
     * Matches the uses of random numbers and dates that count as reads from outside the game if a library makes them.
     * In a script they do not count, because {@link ChanceRewriter} makes them repeatable.
     */
    private static final Pattern CHANCE_IN_A_LIBRARY = Pattern.compile(
            "java/(util/((Random|SplittableRandom|Date)\\.<init>\\(\\)|UUID\\.randomUUID|Calendar\\.getInstance)|time/\\w+\\.now\\()");

    /**
     * Matches the calls in a script that count as reads from outside the game, as they may give another result when a
     * frame is repeated. The host's object may have changed, and a newly created object has another identity hash.
     */
    private static final Pattern READ_IN_A_SCRIPT =
            Pattern.compile("dev/molt/World\\.host\\(|java/lang/System\\.identityHashCode");

    private static final Pattern SHARED_VALUE =
            Pattern.compile("java/util/concurrent/(atomic/|Concurrent|CopyOnWrite|\\w*(Queue|Deque|Latch|Semaphore)$)");

    private static final Pattern STREAM = Pattern.compile(
            "java/(io|util/zip|util/jar)/(?!ByteArray|String|CharArray)\\w*(Stream|Writer|Reader|Output|Input)"
                    + "|java/util/(Scanner|Formatter)");

    private OutsideRewriter() {}

    /**
     * Inserts the notifications into a script's method. {@code types} has the classes of its file; reads of their
     * volatile fields are reported too.
     */
    static void watchScript(MethodNode method, Map<String, ClassNode> types) {
        watchCalls(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call
                            && SHARED_VALUE.matcher(call.owner).lookingAt()
                            && !call.name.equals("<init>")
                    || instruction instanceof FieldInsnNode access && readsVolatile(access, types.get(access.owner))) {
                method.instructions.insertBefore(
                        instruction, ChanceRewriter.staticCall(WATCH, "readsSharedValue", "()V"));
            } else if (instruction instanceof MethodInsnNode call && startsWith(READ_IN_A_SCRIPT, call)) {
                method.instructions.insertBefore(call, ChanceRewriter.staticCall(WATCH, "reads", "()V"));
            }
        }
    }

    /** Inserts the notifications into a library's method. Returns whether it has changed the method. */
    static boolean watchLibrary(MethodNode method) {
        int size = method.instructions.size();
        watchCalls(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call
                    && call.owner.startsWith("java/")
                    && startsWith(CHANCE_IN_A_LIBRARY, call)) {
                method.instructions.insertBefore(call, ChanceRewriter.staticCall(WATCH, "reads", "()V"));
            }
        }
        return method.instructions.size() != size;
    }

    private static void watchCalls(MethodNode method) {
        int size = method.instructions.size();
        int firstFreeLocal = method.maxLocals;
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && mayReachOutside(call)) {
                String hook = hookFor(call);
                if (hook != null) {
                    method.instructions.insertBefore(call, ChanceRewriter.staticCall(WATCH, hook, "()V"));
                } else if (startsWith(ADVANCE, call)) {
                    passOperands(method, call, firstFreeLocal, "advances");
                } else if (!call.name.equals("<init>")) {
                    watchStreams(method, call, firstFreeLocal);
                }
            } else if (isBoundReferenceThatAdvances(instruction)) {
                // A call through a method reference such as future::complete cannot be watched. So assume that the
                // thread which creates the reference also calls it.
                method.instructions.insertBefore(instruction, passTopOfStack("advances"));
            }
        }
        method.maxStack += method.instructions.size() != size ? 1 : 0;
    }

    /**
     * Whether the call could reach outside the game at all. This quick test rules out most calls, such as those on
     * strings and collections, before the slower patterns are tried, which keeps reloads fast.
     */
    private static boolean mayReachOutside(MethodInsnNode call) {
        return (call.owner.startsWith("java") || call.owner.startsWith("com/fasterxml/"))
                && (call.desc.contains("Ljava/io/")
                        || OWNERS.matcher(call.owner).lookingAt());
    }

    private static @Nullable String hookFor(MethodInsnNode call) {
        if (startsWith(EFFECT, call)) {
            return "hasEffect";
        } else if (startsWith(HAND_OFF, call)) {
            return "handsOff";
        }
        return startsWith(READ, call) ? "reads" : null;
    }

    /** Whether the instruction makes a method reference such as {@code future::complete}. */
    private static boolean isBoundReferenceThatAdvances(AbstractInsnNode instruction) {
        Handle target = ClassFiles.lambdaTarget(instruction);
        return target != null
                && Type.getArgumentCount(((InvokeDynamicInsnNode) instruction).desc) == 1
                && ADVANCE.matcher(target.getOwner() + "." + target.getName() + target.getDesc())
                        .lookingAt();
    }

    private static void watchStreams(MethodNode method, MethodInsnNode call, int firstFreeLocal) {
        boolean isOnStream = call.getOpcode() != Opcodes.INVOKESTATIC
                && STREAM.matcher(call.owner).matches();
        if (isOnStream
                || STREAM.matcher(call.desc).region(0, call.desc.indexOf(')')).find()) {
            passOperands(method, call, firstFreeLocal, isOnStream ? USES_STREAM : null);
        }
    }

    /**
     * Inserts code before the call that passes its receiver to the {@link OutsideWatch} method named
     * {@code receiverHook}, unless that is null. Each argument that is a stream is passed to
     * {@link OutsideWatch#usesStream}. To reach the receiver, the code moves the arguments to new local variables and
     * back.
     */
    private static void passOperands(
            MethodNode method, MethodInsnNode call, int firstFreeLocal, @Nullable String receiverHook) {
        InsnList before = new InsnList();
        InsnList after = new InsnList();
        int local = firstFreeLocal;
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            before.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), local));
            after.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), local));
            if (argument.getSort() == Type.OBJECT
                    && STREAM.matcher(argument.getInternalName()).matches()) {
                after.add(passTopOfStack(USES_STREAM));
            }
            local += argument.getSize();
        }
        if (receiverHook != null) {
            before.add(passTopOfStack(receiverHook));
        }
        before.add(after);
        method.instructions.insertBefore(call, before);
        method.maxLocals = Math.max(method.maxLocals, local);
    }

    private static InsnList passTopOfStack(String hook) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(ChanceRewriter.staticCall(WATCH, hook, "(Ljava/lang/Object;)V"));
        return code;
    }

    private static boolean readsVolatile(FieldInsnNode access, @Nullable ClassNode owner) {
        return owner != null
                && (access.getOpcode() == Opcodes.GETFIELD || access.getOpcode() == Opcodes.GETSTATIC)
                && owner.fields.stream()
                        .anyMatch(
                                field -> field.name.equals(access.name) && (field.access & Opcodes.ACC_VOLATILE) != 0);
    }

    private static boolean startsWith(Pattern pattern, MethodInsnNode call) {
        return pattern.matcher(call.owner + "." + call.name + call.desc).lookingAt();
    }
}
