package dev.molt.internal.reload.coroutine;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The instructions from one empty operand stack to the next. That is a simple statement, or one test of a condition. Two
 * versions of a coroutine are compared step by step, as a diff compares lines.
 *
 * @param end the index after its last instruction
 * @param text all of its code, with the names of variables and the bodies of lambdas
 * @param nameless its code without those
 * @param outline the members that it uses
 * @param opcodes its opcodes, with {@code LDC} for every constant
 * @param entry null if a coroutine cannot begin here, as at the start of a {@code catch} block
 * @param waits its waits and calls of coroutines
 */
public record CodeStep(
        int start,
        int end,
        String text,
        String nameless,
        Set<String> outline,
        List<Integer> opcodes,
        @Nullable ResumePoint entry,
        List<ResumePoint> waits) {}
