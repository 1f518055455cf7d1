package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.OutsideRuntime;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Has {@link OutsideRuntime} told of each call that may reach outside the game; see {@link OutsideCall}. */
final class OutsideRewriter {
    private static final String RUNTIME = Type.getInternalName(OutsideRuntime.class);
    private static final String OF_OBJECT = "(Ljava/lang/Object;)V";
    private static final String USES_STREAM = "usesStream";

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

    /** Inserts the notifications into the method. Returns whether it has changed the method. */
    static boolean watch(MethodNode method) {
        int size = method.instructions.size();
        OutsideRewriter rewriter = new OutsideRewriter(method);
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call) {
                rewriter.watch(call);
            }
        }
        boolean changed = method.instructions.size() != size;
        method.maxStack += changed ? EXTRA_STACK : 0;
        return changed;
    }

    /** Whether {@link #watch} would insert anything for a call of that method. */
    static boolean wouldWatch(MethodInsnNode call) {
        return OutsideCall.of(call) != null || usesStreams(call);
    }

    /** If a library's class implements an interface named {@code Disposable}, has its constructors report that. */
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
        OutsideCall kind = OutsideCall.of(call);
        if (kind == null) {
            if (usesStreams(call)) {
                passOperands(call, isOnStream(call) ? passTopOfStack(USES_STREAM) : new InsnList());
            }
            return;
        }
        switch (kind) {
            case EFFECT, HAND_OFF, NATIVE_CODE, WINDOW, CHANCE -> before(call, hook(kind.hook, "()V"));
            case POSSIBLE_HAND_OFF, ADVANCE, REFLECTION, HASH_CODE -> {
                if (call.getOpcode() != Opcodes.INVOKESTATIC) {
                    passOperands(call, passTopOfStack(kind.hook));
                }
            }
            case NEW_KEY -> passOperands(call, passReceiverAndFirstArgument(kind.hook));
            case NEW_KEYS -> method.instructions.insertBefore(call, passTopOfStack(kind.hook));
            case COLLECT -> method.instructions.insert(call, passTopOfStack(kind.hook));
            case READ -> watchRead(call);
        }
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
        InsnList code = new InsnList();
        InsnList reload = new InsnList();
        int local = firstFreeLocal;
        for (Type argument : Type.getArgumentTypes(call.desc)) {
            code.insert(new VarInsnNode(argument.getOpcode(Opcodes.ISTORE), local));
            reload.add(new VarInsnNode(argument.getOpcode(Opcodes.ILOAD), local));
            if (argument.getSort() == Type.OBJECT
                    && STREAM.matcher(argument.getInternalName()).matches()) {
                reload.add(passTopOfStack(USES_STREAM));
            }
            local += argument.getSize();
        }
        code.add(withReceiver);
        code.add(reload);
        method.instructions.insertBefore(call, code);
        method.maxLocals = Math.max(method.maxLocals, local);
    }

    /** Returns code for {@link #passOperands}, which has moved the first argument to the first free variable. */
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
