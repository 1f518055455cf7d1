package dev.molt.internal.reload.rewrite;

import dev.molt.internal.reload.runtime.ScriptRuntime;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Instructions that call {@link ScriptRuntime}. */
public final class RuntimeCalls {
    static final String OWNER = Type.getInternalName(ScriptRuntime.class);

    private RuntimeCalls() {}

    static MethodInsnNode call(String name, String descriptor) {
        return new MethodInsnNode(Opcodes.INVOKESTATIC, OWNER, name, descriptor);
    }

    static Handle bootstrap(String name, Class<?>... extras) {
        return bootstrapIn(OWNER, name, extras);
    }

    public static Handle bootstrapIn(String owner, String name, Class<?>... extras) {
        MethodType type = MethodType.methodType(
                        CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
                .appendParameterTypes(extras);
        return new Handle(Opcodes.H_INVOKESTATIC, owner, name, type.toMethodDescriptorString(), false);
    }
}
