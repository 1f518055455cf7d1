package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A JDI client that sets breakpoints as an IDE does: in the classes that are loaded, and in each that comes later. */
final class JdiClient implements AutoCloseable {
    private static final String LINE = "line";

    final VirtualMachine vm;

    private final BlockingQueue<BreakpointEvent> stops = new LinkedBlockingQueue<>();
    private final Thread listener = new Thread(this::listen, "debugger");

    JdiClient(int port) throws Exception {
        AttachingConnector connector = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(each -> each.name().equals("com.sun.jdi.SocketAttach"))
                .findFirst()
                .orElseThrow();
        Map<String, Connector.Argument> arguments = connector.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(Integer.toString(port));
        vm = connector.attach(arguments);
        listener.setDaemon(true);
        listener.start();
    }

    void breakAt(String script, int line) throws Exception {
        ClassPrepareRequest later = vm.eventRequestManager().createClassPrepareRequest();
        later.addClassFilter(script);
        later.putProperty(LINE, line);
        later.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        later.enable();
        for (ReferenceType type : vm.classesByName(script)) {
            if (type.isPrepared()) {
                breakIn(type, line);
            }
        }
    }

    /** Waits for a breakpoint. Only the thread that hit it is held, so the watchdog runs on. */
    BreakpointEvent awaitStop() throws InterruptedException {
        BreakpointEvent stop = stops.poll(60, TimeUnit.SECONDS);
        assertThat(stop).as("a stop at a breakpoint").isNotNull();
        return stop;
    }

    static Map<String, String> locals(BreakpointEvent stop) throws Exception {
        StackFrame frame = stop.thread().frame(0);
        Map<String, String> locals = new HashMap<>();
        frame.getValues(frame.visibleVariables())
                .forEach((variable, value) -> locals.put(variable.name(), String.valueOf(value)));
        return locals;
    }

    @Override
    public void close() {
        listener.interrupt();
        vm.dispose();
    }

    private void breakIn(ReferenceType type, int line) throws Exception {
        for (Location place : type.locationsOfLine(line)) {
            EventRequest request = vm.eventRequestManager().createBreakpointRequest(place);
            request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
            request.enable();
        }
    }

    private void listen() {
        try {
            while (true) {
                EventSet events = vm.eventQueue().remove();
                for (Event event : events) {
                    if (event instanceof BreakpointEvent stop) {
                        stops.add(stop);
                    } else if (event instanceof ClassPrepareEvent loaded) {
                        breakIn(loaded.referenceType(), (int) loaded.request().getProperty(LINE));
                        events.resume();
                    }
                }
            }
        } catch (InterruptedException | com.sun.jdi.VMDisconnectedException detached) {
            // The session is over.
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
