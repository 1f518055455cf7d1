package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.OutsideRuntime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Rewrites a method so that it notifies {@link OutsideRuntime} of each call that may reach outside the game; see
 * {@link OutsideCall}.
 */
final class OutsideRewriter {
    private static final String RUNTIME = Type.getInternalName(OutsideRuntime.class);
    private static final String OF_OBJECT = "(Ljava/lang/Object;)V";

    private static final String USES_STREAM = "usesStream";
    private static final String MADE_TEXT = "madeText";

    /** The types of results that may read from outside the game later, when their elements are asked for. */
    private static final Set<String> LAZY_RESULTS = Set.of("Ljava/util/stream/Stream;", "Ljava/util/Iterator;");

    /** The most values that the inserted code adds to the operand stack. */
    private static final int EXTRA_STACK = 2;

    private static final Pattern STREAM = Pattern.compile(
            "java/(io|util/zip|util/jar)/(?!ByteArray|String|CharArray)\\w*(Stream|Writer|Reader|Output|Input)"
                    + "|java/util/(Scanner|Formatter)");

    private final MethodNode method;
    private final int firstFreeLocal;

    private OutsideRewriter(MethodNode method) {
        this.method = method;
        firstFreeLocal = method.maxLocals;
    }

    /**
     * Inserts a call of {@link OutsideRuntime} at each of the method's calls that may reach outside the game. Returns
     * whether it has changed the method.
     */
    static boolean watch(MethodNode method) {
        int size = method.instructions.size();
        OutsideRewriter rewriter = new OutsideRewriter(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                rewriter.watch(call);
            } else if (instruction instanceof InvokeDynamicInsnNode site
                    && site.name.equals("hashCode")
                    && site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
                rewriter.watchRecordHash(site);
            } else if (instruction instanceof InvokeDynamicInsnNode site && describesObjects(site)) {
                method.instructions.insert(site, passTopOfStack(MADE_TEXT));
            }
        }
        boolean changed = method.instructions.size() != size;
        method.maxStack += changed ? EXTRA_STACK : 0;
        return changed;
    }

    /**
     * For a method that {@link #watch} would make too large for the JVM: inserts notifications at its start, which
     * stand for all of its calls. Returns whether it has changed the method.
     */
    static boolean watchAsAWhole(MethodNode method) {
        List<MethodInsnNode> watched =
                callsIn(method).filter(OutsideRewriter::wouldWatch).toList();
        watched.stream()
                .map(OutsideRewriter::hookForAnyUseOf)
                .distinct()
                .forEach(name -> method.instructions.insert(hook(name, "()V")));
        return !watched.isEmpty();
    }

    /** Returns the name of a notification without arguments that assumes the worst of the call. */
    private static String hookForAnyUseOf(MethodInsnNode call) {
        OutsideCall kind = OutsideCall.of(call);
        if (kind == null) {
            return usesStreams(call) ? OutsideCall.EFFECT.hook : "readsUnseen";
        }
        return switch (kind) {
            case EFFECT, HAND_OFF, NATIVE_CODE, WINDOW -> kind.hook;
            case LOG -> OutsideCall.EFFECT.hook;
            case POSSIBLE_HAND_OFF -> OutsideCall.HAND_OFF.hook;
            default -> "readsUnseen";
        };
    }

    static Stream<MethodInsnNode> callsIn(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .filter(MethodInsnNode.class::isInstance)
                .map(MethodInsnNode.class::cast);
    }

    /** Whether {@link #watch} would insert anything for a call of that method. */
    static boolean wouldWatch(MethodInsnNode call) {
        return OutsideCall.of(call) != null || usesStreams(call) || OutsideCall.describesObjects(call);
    }

    /**
     * If the library's class implements an interface named {@code Disposable}, makes its constructors call
     * {@link OutsideRuntime#createsDisposable}. Returns whether it does implement one.
     */
    static boolean watchDisposable(ClassNode type) {
        boolean isDisposable = type.interfaces.stream().anyMatch(name -> name.endsWith("/Disposable"));
        for (MethodNode method : type.methods) {
            if (isDisposable && method.name.equals("<init>")) {
                method.instructions.insert(hook("createsDisposable", "()V"));
            }
        }
        return isDisposable;
    }

    private void watch(MethodInsnNode call) {
        if (OutsideCall.describesObjects(call)) {
            method.instructions.insert(call, passTopOfStack(MADE_TEXT));
        }
        OutsideCall kind = OutsideCall.of(call);
        String result = call.desc.substring(call.desc.indexOf(')') + 1);
        if (LAZY_RESULTS.contains(result) && (kind == OutsideCall.READ || usesStreams(call))) {
            // Code that is inserted later lands between the call and this hook. So readsLazily runs after the read has
            // been noted, which it relies on.
            method.instructions.insert(call, hook("readsLazily", "(" + result + ")" + result));
        }
        if (kind == null) {
            if (usesStreams(call)) {
                passOperands(call, isOnStream(call) ? passTopOfStack(USES_STREAM) : new InsnList());
            }
            return;
        }
        switch (kind) {
            case EFFECT, PARALLEL, HAND_OFF, NATIVE_CODE, WINDOW, CHANCE -> before(call, hook(kind.hook, "()V"));
            case POSSIBLE_HAND_OFF, ADVANCE, REFLECTION, HASH_CODE, GENERATOR, SOURCE -> {
                if (call.getOpcode() != Opcodes.INVOKESTATIC) {
                    passOperands(call, passTopOfStack(kind.hook));
                }
            }
            case NEW_KEY, HANDLE_LOOKUP -> passOperands(call, passReceiverAndFirstArgument(kind.hook));
            case NEW_KEYS, HASH_OF_ARGUMENT, HASH_OF_ITEMS, SOURCE_AS_ARGUMENT ->
                method.instructions.insertBefore(call, passTopOfStack(kind.hook));
            case COLLECT -> method.instructions.insert(call, passTopOfStack(kind.hook));
            case READ -> watchRead(call);

            case LOG -> watchLog(call);
            case HELD_OBJECT -> {
                passOperands(call, passTopOfStack(kind.hook));
                method.instructions.insert(call, passTopOfStack("gotHeld"));
            }
        }
    }

    /**
     * Whether the instruction turns objects into text, which may then hold an identity hash. That is so for a record's
     * {@code toString}, and for a string concatenation with an object that is not a string.
     */
    private static boolean describesObjects(InvokeDynamicInsnNode site) {
        return (site.name.equals("toString") || site.name.startsWith("makeConcat"))
                && site.desc.endsWith(")Ljava/lang/String;")
                && Arrays.stream(Type.getArgumentTypes(site.desc))
                        .anyMatch(type -> type.getSort() >= Type.ARRAY && !type.equals(Type.getType(String.class)));
    }

    /**
     * Inserts code that passes each of a record's reference fields to {@link OutsideRuntime#hashes}, before the
     * record's generated {@code hashCode} runs. That method hashes the fields inside the JDK, where no call is
     * rewritten.
     */
    private void watchRecordHash(InvokeDynamicInsnNode site) {
        for (Object argument : site.bsmArgs) {
            if (argument instanceof Handle field
                    && Type.getType(field.getDesc()).getSort() >= Type.ARRAY) {
                InsnList code = new InsnList();
                code.add(new InsnNode(Opcodes.DUP));
                code.add(new FieldInsnNode(Opcodes.GETFIELD, field.getOwner(), field.getName(), field.getDesc()));
                code.add(hook(OutsideCall.HASH_CODE.hook, OF_OBJECT));
                method.instructions.insertBefore(site, code);
            }
        }
    }

    /**
     * Inserts code that passes the logger and the message's level to {@link OutsideRuntime#logs}. The {@code log}
     * methods have the level in their first argument. For the others, such as {@code warning}, it follows from the
     * name.
     */
    private void watchLog(MethodInsnNode call) {
        InsnList code = passReceiverAndFirstArgument(OutsideCall.LOG.hook);
        if (!call.name.startsWith("log")) {
            String level =
                    call.name.matches("entering|exiting|throwing") ? "FINER" : call.name.toUpperCase(Locale.ROOT);
            code.set(code.get(1), new LdcInsnNode(level));
        }
        passOperands(call, code);
    }

    private void watchRead(MethodInsnNode call) {
        Type result = Type.getReturnType(call.desc);
        if (result.getSort() == Type.VOID || OutsideCall.mayFillAnArgument(call)) {
            before(call, hook("readsUnseen", "()V"));
            return;
        }
        before(call, hook(OutsideCall.READ.hook, "()V"));
        method.instructions.insert(call, result.getSort() >= Type.ARRAY ? passTopOfStack("got") : passBits(result));
    }

    /** Returns code that passes the primitive on top of the stack to {@link OutsideRuntime#got(long)}. */
    private static InsnList passBits(Type type) {
        InsnList code = new InsnList();
        code.add(new InsnNode(type.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP));
        if (type.getSort() == Type.DOUBLE) {
            code.add(ChanceRewriter.staticCall("java/lang/Double", "doubleToLongBits", "(D)J"));
        } else if (type.getSort() == Type.FLOAT) {
            code.add(ChanceRewriter.staticCall("java/lang/Float", "floatToIntBits", "(F)I"));
        }
        if (type.getSize() == 1) {
            code.add(new InsnNode(Opcodes.I2L));
        }
        code.add(hook("got", "(J)V"));
        return code;
    }

    private static boolean usesStreams(MethodInsnNode call) {
        return !call.name.equals("<init>")
                && (OutsideCall.isJdk(call.owner) || call.owner.startsWith("com/fasterxml/"))
                && (isOnStream(call)
                        || call.desc.contains("Ljava/io/")
                                && STREAM.matcher(call.desc)
                                        .region(0, call.desc.indexOf(')'))
                                        .find());
    }

    private static boolean isOnStream(MethodInsnNode call) {
        return call.getOpcode() != Opcodes.INVOKESTATIC
                && STREAM.matcher(call.owner).matches();
    }

    /**
     * Inserts {@code withReceiver} before the call, at a point where the receiver is on top of the stack. To get
     * there, the arguments are moved to new local variables and back. Each argument that is a stream is passed to
     * {@link OutsideRuntime#usesStream} on the way.
     */
    private void passOperands(MethodInsnNode call, InsnList withReceiver) {
        List<Type> arguments = List.of(Type.getArgumentTypes(call.desc));
        method.instructions.insertBefore(
                call,
                Operands.setAside(method, firstFreeLocal, arguments, withReceiver, OutsideRewriter::passIfStream));
    }

    private static InsnList passIfStream(Type argument) {
        boolean isStream = argument.getSort() == Type.OBJECT
                && STREAM.matcher(argument.getInternalName()).matches();
        return isStream ? passTopOfStack(USES_STREAM) : new InsnList();
    }

    /**
     * Returns code that passes a call's receiver and first argument to the method {@code name} of
     * {@link OutsideRuntime}. It works only inside {@link #passOperands}, which has moved that argument to the first
     * free local variable.
     */
    private InsnList passReceiverAndFirstArgument(String name) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new VarInsnNode(Opcodes.ALOAD, firstFreeLocal));
        code.add(hook(name, "(Ljava/lang/Object;Ljava/lang/Object;)V"));
        return code;
    }

    private void before(MethodInsnNode call, MethodInsnNode inserted) {
        method.instructions.insertBefore(call, inserted);
    }

    private static InsnList passTopOfStack(String name) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(hook(name, OF_OBJECT));
        return code;
    }

    private static MethodInsnNode hook(String name, String descriptor) {
        return ChanceRewriter.staticCall(RUNTIME, name, descriptor);
    }
}
