package dev.molt.internal.reload.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;

class FlowTest {
    static final class Chains {
        int a;
        int b;
        int foreign;
        long wide;
        long foreignWide;

        Chains(Chains other) {
            a = b = other.foreign = 1;
            wide = other.foreignWide = 2;
        }
    }

    @Test
    void aChainedAssignmentStoresIntoThisOnlyWhereItNamesNoOtherObject() {
        ClassNode type = ClassFiles.read(ClassFiles.bytesOf(Chains.class));
        Flow flow = new Flow(type, type.methods.get(0));
        assertThat(Arrays.stream(flow.code)
                        .filter(each -> each instanceof FieldInsnNode store && flow.isStoreIntoThis(store))
                        .map(each -> ((FieldInsnNode) each).name))
                .containsExactly("b", "a", "wide");
    }
}
