package dev.kernelsmith.conformance.harness;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects the warnings that the runtime logs. */
public final class Warnings extends Handler {
    private final List<String> messages = new CopyOnWriteArrayList<>();

    public static List<String> during(Runnable action) {
        return allDuring(action).stream()
                .filter(message -> !message.contains(" is emulated"))
                .toList();
    }

    /** The same with those about emulation, which a device without features adds to any case. */
    public static List<String> allDuring(Runnable action) {
        Logger log = Logger.getLogger("dev.kernelsmith");
        Warnings warnings = new Warnings();
        log.addHandler(warnings);
        log.setUseParentHandlers(false);
        try {
            action.run();
        } finally {
            log.setUseParentHandlers(true);
            log.removeHandler(warnings);
        }
        return warnings.messages;
    }

    @Override
    public void publish(LogRecord record) {
        if (record.getLevel() == Level.WARNING) messages.add(record.getMessage());
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
