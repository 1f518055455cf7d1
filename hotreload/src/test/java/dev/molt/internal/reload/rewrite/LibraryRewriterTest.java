package dev.molt.internal.reload.rewrite;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.reload.bytecode.ClassFiles;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

class LibraryRewriterTest {
    @Test
    void aMethodWithNoRoomToReportEachCallReportsOnce() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V1_4, Opcodes.ACC_PUBLIC, "Table", null, "java/lang/Object", null);
        MethodVisitor fill = writer.visitMethod(Opcodes.ACC_STATIC, "fill", "()V", null, null);
        for (int i = 0; i < 10_000; i++) {
            fill.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/System", "getenv", "()Ljava/util/Map;", false);
            fill.visitInsn(Opcodes.POP);
        }
        fill.visitInsn(Opcodes.RETURN);
        fill.visitMaxs(0, 0);

        ClassNode type = ClassFiles.read(requireNonNull(LibraryRewriter.rewrite(writer.toByteArray())));

        assertThat(OutsideRewriter.callsIn(type.methods.get(0)).map(call -> call.name))
                .startsWith("readsUnseen", "getenv", "getenv");
    }
}
