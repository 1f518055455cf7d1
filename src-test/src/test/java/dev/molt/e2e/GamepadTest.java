package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.molt.Input;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.sdl.PadThread;
import dev.molt.internal.core.sdl.SdlInput;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lwjgl.sdl.SDLEvents;
import org.lwjgl.sdl.SDLGamepad;
import org.lwjgl.sdl.SDLHints;
import org.lwjgl.sdl.SDLJoystick;
import org.lwjgl.sdl.SDL_Event;

/** SDL's virtual gamepads, which need no display. They do need SDL's native files, which engine-core's tests lack. */
class GamepadTest {
    private final List<Integer> rumbles = new ArrayList<>();
    private Session session;
    private SdlInput sdl;
    private Input input;

    @BeforeEach
    void start(@TempDir Path folder) {
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, VirtualPad.ONLY_THESE);
        session = new Session(new LiveWorld(Project.at(folder), Settings.DEFAULT, new FixedScripts(), new Log()));
        sdl = new SdlInput(session, () -> ViewTransform.ONE_TO_ONE);
        input = session.world().input();
        session.play();
    }

    @AfterEach
    void end() {
        sdl.close();
        session.close();
    }

    @Test
    void padsKeepTheirNumbersAndAnUnpluggedOneLetsGo() {
        long first = plugIn();
        long second = plugIn();
        SDLJoystick.SDL_SetJoystickVirtualButton(first, SDLGamepad.SDL_GAMEPAD_BUTTON_SOUTH, true);
        SDLJoystick.SDL_SetJoystickVirtualAxis(first, SDLGamepad.SDL_GAMEPAD_AXIS_LEFTX, Short.MIN_VALUE);
        SDLJoystick.SDL_SetJoystickVirtualButton(second, SDLGamepad.SDL_GAMEPAD_BUTTON_DPAD_RIGHT, true);
        frame();
        assertThat(List.of("pad-a", "pad-left-stick-left", "pad2-right")).allMatch(input::pressed);
        assertThat(input.axis("pad-left-x")).isEqualTo(-1);

        SDLJoystick.SDL_DetachVirtualJoystick(SDLJoystick.SDL_GetJoystickID(first));
        frame();
        assertThat(List.of("pad-a", "pad-left-stick-left", "pad-connected")).allMatch(input::released);
        assertThat(input.axis("pad-left-x")).isZero();
        assertThat(input.down("pad2-right")).isTrue();

        plugIn();
        assertThat(List.of(1, 2, 3)).map(input::padConnected).containsExactly(true, true, false);
    }

    @Test
    void aStickHasARoundDeadZoneAndATriggerRisesFromZero() {
        long pad = plugIn();
        assertThat(push(pad, SDLGamepad.SDL_GAMEPAD_AXIS_RIGHTX, 0.15, "pad-right-x"))
                .isZero();
        assertThat(push(pad, SDLGamepad.SDL_GAMEPAD_AXIS_RIGHTY, 0.6, "pad-right-y"))
                .isCloseTo(0.51f, within(0.01f));
        assertThat(input.axis("pad-right-x")).isCloseTo(0.13f, within(0.01f));
        assertThat(push(pad, SDLGamepad.SDL_GAMEPAD_AXIS_RIGHTY, 0, "pad-right-x"))
                .isZero();
        // A joystick's trigger rests at -1.
        assertThat(push(pad, SDLGamepad.SDL_GAMEPAD_AXIS_LEFT_TRIGGER, 1, "pad-left-trigger"))
                .isOne();
        assertThat(input.pressed("pad-left-trigger")).isTrue();
        assertThat(push(pad, SDLGamepad.SDL_GAMEPAD_AXIS_LEFT_TRIGGER, -0.9, "pad-left-trigger"))
                .isZero();
    }

    @Test
    void aRumbleReachesTheMotorsAndOneOfNoLengthEndsIt() {
        plugIn();
        input.rumble(1, 1, 60);
        input.rumble(2, 0.5, 60);
        input.rumble(1, 0.5, 0);
        assertThat(rumbles).containsExactly(0xFFFF, 0);
    }

    @Test
    void aThreadOfItsOwnReadsAPadBesideAnAwtWindow() {
        long pad = VirtualPad.plugIn(rumbles::add);
        PadThread.start(session);
        awaitDown("pad-connected");
        SDLJoystick.SDL_SetJoystickVirtualButton(pad, SDLGamepad.SDL_GAMEPAD_BUTTON_START, true);
        awaitDown("pad-start");
        session.close();
        Running.patiently()
                .until(() -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().equals("molt-gamepads")));
    }

    private void awaitDown(String key) {
        Running.patiently().pollInSameThread().untilAsserted(() -> {
            session.step(1);
            assertThat(input.down(key)).isTrue();
        });
    }

    /** Returns the new pad's joystick handle. */
    private long plugIn() {
        long pad = VirtualPad.plugIn(rumbles::add);
        frame();
        return pad;
    }

    private float push(long pad, int axis, double position, String asked) {
        SDLJoystick.SDL_SetJoystickVirtualAxis(pad, axis, (short) (position * Short.MAX_VALUE));
        frame();
        return input.axis(asked);
    }

    private void frame() {
        try (SDL_Event event = SDL_Event.calloc()) {
            while (SDLEvents.SDL_PollEvent(event)) {
                sdl.handle(event);
            }
        }
        session.step(1);
    }
}
