package dev.molt.internal.reload.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A call that a class makes of one of its own instance methods.
 *
 * @param isOnThis whether the caller's own object receives it
 * @param isConditional whether it stands in a branch, a loop or a lambda
 */
public record OwnCall(boolean isOnThis, boolean isConditional) {
    public static List<OwnCall> allOf(ClassNode type, MethodNode callee) {
        List<OwnCall> calls = new ArrayList<>();
        for (MethodNode method : type.methods) {
            List<AbstractInsnNode> sites = Arrays.stream(method.instructions.toArray())
                    .filter(each -> each instanceof MethodInsnNode call
                            && call.name.equals(callee.name)
                            && call.desc.equals(callee.desc))
                    .toList();
            if (!sites.isEmpty()) {
                Statements statements = new Statements(type, method);
                sites.forEach(site -> calls.add(of(site, method, statements)));
            }
        }
        return calls;
    }

    private static OwnCall of(AbstractInsnNode site, MethodNode caller, Statements statements) {
        Flow flow = statements.flow;
        int index = flow.indexOf(site);
        Statements.Statement statement = statements.of(site);
        return new OwnCall(
                (caller.access & Opcodes.ACC_STATIC) == 0
                        && site.getOpcode() != Opcodes.INVOKESTATIC
                        && Flow.isThis(flow.source(index, flow.height(index) - flow.taken(index))),
                statement == null
                        || ClassFiles.isLambdaBody(caller.name)
                        || statements.all.stream().anyMatch(other -> statements.spans(other, statement)));
    }
}
