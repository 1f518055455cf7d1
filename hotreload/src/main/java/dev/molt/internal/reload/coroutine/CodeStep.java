package dev.molt.internal.reload.coroutine;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A run of a coroutine's instructions that begins and ends with an empty operand stack: a simple statement, or one test
 * of a condition. Two versions of a coroutine are compared step by step, as a diff compares lines.
 *
 * @param end the index after the step's last instruction
 * @param text the step's code as text, with the names of variables and the bodies of lambdas
 * @param nameless the same text without the names of variables and the bodies of lambdas
 * @param outline the fields and methods that the step uses
 * @param opcodes its opcodes, with {@code LDC} for every constant
 * @param entry the resume point at the step's start; null if a coroutine cannot resume there, as at the start of a
 *     {@code catch} block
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
