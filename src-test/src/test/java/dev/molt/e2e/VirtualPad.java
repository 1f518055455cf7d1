package dev.molt.e2e;

import java.util.function.IntConsumer;
import org.lwjgl.sdl.SDLGamepad;
import org.lwjgl.sdl.SDLJoystick;
import org.lwjgl.sdl.SDL_VirtualJoystickDesc;
import org.lwjgl.system.MemoryStack;

/** SDL's virtual gamepad, which the engine cannot tell from a real one. */
final class VirtualPad {
    /** A value for SDL's hint that ignores all other pads. A real one on the developer's machine would take the first number. */
    static final String ONLY_THESE = "0x1234/0x1234";

    private static final short OWN_ID = 0x1234;

    private VirtualPad() {}

    /** Returns the new pad's joystick handle. */
    static long plugIn(IntConsumer onRumble) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            return SDLJoystick.SDL_OpenJoystick(
                    SDLJoystick.SDL_AttachVirtualJoystick(SDL_VirtualJoystickDesc.calloc(stack)
                            .version(SDL_VirtualJoystickDesc.SIZEOF)
                            .type((short) SDLJoystick.SDL_JOYSTICK_TYPE_GAMEPAD)
                            .vendor_id(OWN_ID)
                            .product_id(OWN_ID)
                            .naxes((short) SDLGamepad.SDL_GAMEPAD_AXIS_COUNT)
                            .nbuttons((short) SDLGamepad.SDL_GAMEPAD_BUTTON_COUNT)
                            .name(stack.UTF8("virtual"))
                            .Rumble((userData, low, high) -> {
                                onRumble.accept(Short.toUnsignedInt(low));
                                return true;
                            })));
        }
    }
}
