package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.bytecode.SiteFinder;
import java.lang.invoke.MethodHandle;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Lets a reload change a live lambda. The code that creates a lambda returns a forwarder instead, which passes each
 * call on to a target that a reload can replace.
 */
final class CallbackRewriter {
    private static final Handle LAMBDA = RuntimeCalls.bootstrap("linkLambda", MethodHandle.class);
    private static final Handle WRAPPER = RuntimeCalls.bootstrap("linkWrapper", MethodHandle.class);

    /** The JDK's methods that call a lambda and do not store it. A forwarder there would only cost time. */
    private static final Pattern USES_AT_ONCE = Pattern.compile(
            "java/util/stream/\\w*Stream\\..*|java/util/Optional.*"
                    + "|java/(lang/Iterable|util/[\\w/]+)\\.(forEach|forEachRemaining|removeIf|replaceAll|sort|toArray|compute\\w*|merge|setAll|min|max|binarySearch)");

    private static final Pattern FUNCTIONAL = Pattern.compile("Ljava/util/(Comparator|function/\\w+);");
    private static final Pattern COMBINATORS =
            Pattern.compile("andThen|compose|and|or|negate|reversed|thenComparing\\w*");

    private CallbackRewriter() {}

    /**
     * Moves the lambda's creation into a static factory method, and makes the site return a forwarder. A reload calls
     * the new version's factory with the old lambda's captured values.
     */
    static void forward(SiteFinder.Lambda lambda) {
        InvokeDynamicInsnNode site = lambda.instruction();
        MethodNode factory = new MethodNode(
                Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                lambda.site().id(),
                site.desc,
                null,
                null);
        int slot = 0;
        for (Type capture : Type.getArgumentTypes(site.desc)) {
            factory.visitVarInsn(capture.getOpcode(Opcodes.ILOAD), slot);
            slot += capture.getSize();
        }
        factory.visitInvokeDynamicInsn(site.name, site.desc, site.bsm, site.bsmArgs.clone());
        factory.visitInsn(Opcodes.ARETURN);
        ClassNode host = lambda.host();
        host.methods.add(factory);

        MethodInsnNode passedTo = lambda.passedTo();
        // Skip the forwarder if the lambda goes straight into a method such as forEach. The parameter must have the
        // lambda's own type: Optional.of takes an Object, and stores it.
        if (passedTo != null
                && passedTo.desc.contains(Type.getReturnType(site.desc).getDescriptor())
                && USES_AT_ONCE.matcher(passedTo.owner + "." + passedTo.name).matches()) {
            return;
        }
        site.name = factory.name;
        site.bsm = LAMBDA;
        site.bsmArgs = new Object[] {
            new Handle(
                    Opcodes.H_INVOKESTATIC,
                    host.name,
                    factory.name,
                    factory.desc,
                    (host.access & Opcodes.ACC_INTERFACE) != 0)
        };
        if (lambda.hasThis()) {
            // Hand "this" to the forwarder even if the lambda does not capture it, as an edit may make it use a field.
            lambda.method().instructions.insertBefore(site, new VarInsnNode(Opcodes.ALOAD, 0));
            site.desc = site.desc.replace(")", "Ljava/lang/Object;)");
        }
    }

    /**
     * Redirects calls such as {@code andThen}, so that a script's object that is passed to one gets a forwarder first.
     * The JDK stores such arguments in lambdas of its own, where a reload cannot replace them.
     */
    static void adaptWrapperCalls(MethodNode method) {
        NullChecks.addAt(
                method,
                instruction -> instruction instanceof MethodInsnNode call
                        && call.getOpcode() != Opcodes.INVOKESTATIC
                        && isCombinator(call.name, call.desc));
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof MethodInsnNode call && wrapsCallbacks(call)) {
                boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
                int kind = isStatic
                        ? Opcodes.H_INVOKESTATIC
                        : call.itf ? Opcodes.H_INVOKEINTERFACE : Opcodes.H_INVOKEVIRTUAL;
                String descriptor = isStatic ? call.desc : "(L" + call.owner + ";" + call.desc.substring(1);
                method.instructions.set(
                        call,
                        new InvokeDynamicInsnNode(
                                call.name,
                                descriptor,
                                WRAPPER,
                                new Handle(kind, call.owner, call.name, call.desc, call.itf)));
            }
        }
    }

    static boolean isCombinator(String name, String descriptor) {
        return COMBINATORS.matcher(name).matches()
                && FUNCTIONAL
                        .matcher(Type.getReturnType(descriptor).getDescriptor())
                        .matches();
    }

    private static boolean wrapsCallbacks(MethodInsnNode call) {
        if (!FUNCTIONAL.matcher(Type.getReturnType(call.desc).getDescriptor()).matches()) {
            return false;
        }
        return call.getOpcode() == Opcodes.INVOKESTATIC
                ? call.owner.startsWith("java/")
                        && FUNCTIONAL
                                .matcher(call.desc.substring(0, call.desc.indexOf(')')))
                                .find()
                : call.getOpcode() != Opcodes.INVOKESPECIAL
                        && COMBINATORS.matcher(call.name).matches();
    }
}
