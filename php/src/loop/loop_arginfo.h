/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 343ed98731d8d1ac27d09e7a2441a67297c02749 */

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_PhpPoll_EventLoop___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, suspensionClass, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_run, 0, 0, IS_VOID, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_EventLoop_stop arginfo_class_PhpPoll_EventLoop_run

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_isRunning, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_PhpPoll_EventLoop_getSuspension, 0, 0, PhpPoll\\Suspension, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_queue, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, args, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_defer, 0, 1, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_delay, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, delay, IS_DOUBLE, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_repeat, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, interval, IS_DOUBLE, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_onReadable, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, stream, IS_MIXED, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_EventLoop_onWritable arginfo_class_PhpPoll_EventLoop_onReadable

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_onSignal, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, signal, IS_LONG, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_enable, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, callbackId, IS_STRING, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_EventLoop_disable arginfo_class_PhpPoll_EventLoop_enable

#define arginfo_class_PhpPoll_EventLoop_reference arginfo_class_PhpPoll_EventLoop_enable

#define arginfo_class_PhpPoll_EventLoop_unreference arginfo_class_PhpPoll_EventLoop_enable

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_cancel, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, callbackId, IS_STRING, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_setErrorHandler, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, errorHandler, Closure, 1)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_PhpPoll_EventLoop_getErrorHandler, 0, 0, Closure, 1)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_getIdentifiers, 0, 0, IS_ARRAY, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_EventLoop_getTypeName arginfo_class_PhpPoll_EventLoop_enable

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_isEnabled, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, callbackId, IS_STRING, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_EventLoop_isReferenced arginfo_class_PhpPoll_EventLoop_isEnabled

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_throwInvalidIdentifier, 0, 1, IS_NEVER, 0)
	ZEND_ARG_TYPE_INFO(0, callbackId, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_throwNonNullReturn, 0, 2, IS_NEVER, 0)
	ZEND_ARG_TYPE_INFO(0, callbackId, IS_STRING, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_throwUncaught, 0, 3, IS_NEVER, 0)
	ZEND_ARG_OBJ_INFO(0, throwable, Throwable, 0)
	ZEND_ARG_OBJ_INFO(0, closure, Closure, 1)
	ZEND_ARG_TYPE_INFO(0, isHandler, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_throwDeadlock, 0, 1, IS_NEVER, 0)
	ZEND_ARG_TYPE_INFO(0, fibers, IS_ARRAY, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_EventLoop_clearFiberLocals, 0, 0, IS_VOID, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_PhpPoll_Suspension___construct, 0, 0, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Suspension_suspend, 0, 0, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Suspension_resume, 0, 0, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, value, IS_MIXED, 0, "null")
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Suspension_throw, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, throwable, Throwable, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_Dispatcher___construct arginfo_class_PhpPoll_Suspension___construct

#define arginfo_class_PhpPoll_Internal_Dispatcher_run arginfo_class_PhpPoll_EventLoop_clearFiberLocals

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase___construct, 0, 0, 1)
	ZEND_ARG_TYPE_INFO(0, timerClass, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_addReadStream, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, stream, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, listener, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_addWriteStream arginfo_class_PhpPoll_Internal_ReactLoopBase_addReadStream

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_removeReadStream, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, stream, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_removeWriteStream arginfo_class_PhpPoll_Internal_ReactLoopBase_removeReadStream

ZEND_BEGIN_ARG_WITH_RETURN_OBJ_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_addTimer, 0, 2, PhpPoll\\Internal\\ReactTimerBase, 0)
	ZEND_ARG_TYPE_INFO(0, interval, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, callback, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_addPeriodicTimer arginfo_class_PhpPoll_Internal_ReactLoopBase_addTimer

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_cancelTimer, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, timer, IS_OBJECT, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_futureTick, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, listener, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactLoopBase_addSignal, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, signal, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, listener, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_removeSignal arginfo_class_PhpPoll_Internal_ReactLoopBase_addSignal

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_run arginfo_class_PhpPoll_EventLoop_run

#define arginfo_class_PhpPoll_Internal_ReactLoopBase_stop arginfo_class_PhpPoll_EventLoop_run

#define arginfo_class_PhpPoll_Internal_ReactTimerBase___construct arginfo_class_PhpPoll_Suspension___construct

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_ReactTimerBase_getInterval, 0, 0, IS_DOUBLE, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_ReactTimerBase_getCallback arginfo_class_PhpPoll_Suspension_suspend

#define arginfo_class_PhpPoll_Internal_ReactTimerBase_isPeriodic arginfo_class_PhpPoll_EventLoop_isRunning

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase___construct arginfo_class_PhpPoll_Suspension___construct

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_delay, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, delay, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO(0, func, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, args, IS_ARRAY, 0, "[]")
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_repeat, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, interval, IS_DOUBLE, 0)
	ZEND_ARG_TYPE_INFO(0, func, IS_CALLABLE, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, args, IS_ARRAY, 0, "[]")
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offDelay, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, timerId, IS_LONG, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offRepeat arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offDelay

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_deleteAllTimer arginfo_class_PhpPoll_EventLoop_run

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_getTimerCount, 0, 0, IS_LONG, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_onReadable, 0, 2, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, stream, IS_MIXED, 0)
	ZEND_ARG_TYPE_INFO(0, func, IS_CALLABLE, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_onWritable arginfo_class_PhpPoll_Internal_WorkermanLoopBase_onReadable

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offReadable, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, stream, IS_MIXED, 0)
	ZEND_ARG_VARIADIC_TYPE_INFO(0, ignored, IS_MIXED, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offWritable arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offReadable

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_setKeptAlive, 0, 1, IS_VOID, 0)
	ZEND_ARG_TYPE_INFO(0, isKeptAlive, _IS_BOOL, 0)
ZEND_END_ARG_INFO()

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_run arginfo_class_PhpPoll_EventLoop_run

#define arginfo_class_PhpPoll_Internal_WorkermanLoopBase_stop arginfo_class_PhpPoll_EventLoop_clearFiberLocals

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_PhpPoll_Internal_WorkermanLoopBase_handleError, 0, 1, IS_VOID, 0)
	ZEND_ARG_OBJ_INFO(0, throwable, Throwable, 0)
ZEND_END_ARG_INFO()

ZEND_METHOD(PhpPoll_EventLoop, __construct);
ZEND_METHOD(PhpPoll_EventLoop, run);
ZEND_METHOD(PhpPoll_EventLoop, stop);
ZEND_METHOD(PhpPoll_EventLoop, isRunning);
ZEND_METHOD(PhpPoll_EventLoop, getSuspension);
ZEND_METHOD(PhpPoll_EventLoop, queue);
ZEND_METHOD(PhpPoll_EventLoop, defer);
ZEND_METHOD(PhpPoll_EventLoop, delay);
ZEND_METHOD(PhpPoll_EventLoop, repeat);
ZEND_METHOD(PhpPoll_EventLoop, onReadable);
ZEND_METHOD(PhpPoll_EventLoop, onWritable);
ZEND_METHOD(PhpPoll_EventLoop, onSignal);
ZEND_METHOD(PhpPoll_EventLoop, enable);
ZEND_METHOD(PhpPoll_EventLoop, disable);
ZEND_METHOD(PhpPoll_EventLoop, reference);
ZEND_METHOD(PhpPoll_EventLoop, unreference);
ZEND_METHOD(PhpPoll_EventLoop, cancel);
ZEND_METHOD(PhpPoll_EventLoop, setErrorHandler);
ZEND_METHOD(PhpPoll_EventLoop, getErrorHandler);
ZEND_METHOD(PhpPoll_EventLoop, getIdentifiers);
ZEND_METHOD(PhpPoll_EventLoop, getTypeName);
ZEND_METHOD(PhpPoll_EventLoop, isEnabled);
ZEND_METHOD(PhpPoll_EventLoop, isReferenced);
ZEND_METHOD(PhpPoll_Suspension, __construct);
ZEND_METHOD(PhpPoll_Suspension, suspend);
ZEND_METHOD(PhpPoll_Suspension, resume);
ZEND_METHOD(PhpPoll_Suspension, throw);
ZEND_METHOD(PhpPoll_Internal_Dispatcher, __construct);
ZEND_METHOD(PhpPoll_Internal_Dispatcher, run);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, __construct);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addReadStream);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addWriteStream);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeReadStream);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeWriteStream);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addTimer);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addPeriodicTimer);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, cancelTimer);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, futureTick);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, addSignal);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, removeSignal);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, run);
ZEND_METHOD(PhpPoll_Internal_ReactLoopBase, stop);
ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, __construct);
ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, getInterval);
ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, getCallback);
ZEND_METHOD(PhpPoll_Internal_ReactTimerBase, isPeriodic);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, __construct);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, delay);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, repeat);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offDelay);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, deleteAllTimer);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, getTimerCount);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, onReadable);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, onWritable);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offReadable);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, offWritable);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, setKeptAlive);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, run);
ZEND_METHOD(PhpPoll_Internal_WorkermanLoopBase, stop);

static const zend_function_entry class_PhpPoll_EventLoop_methods[] = {
	ZEND_ME(PhpPoll_EventLoop, __construct, arginfo_class_PhpPoll_EventLoop___construct, ZEND_ACC_PROTECTED)
	ZEND_ME(PhpPoll_EventLoop, run, arginfo_class_PhpPoll_EventLoop_run, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, stop, arginfo_class_PhpPoll_EventLoop_stop, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, isRunning, arginfo_class_PhpPoll_EventLoop_isRunning, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, getSuspension, arginfo_class_PhpPoll_EventLoop_getSuspension, ZEND_ACC_PUBLIC)
	ZEND_ME(PhpPoll_EventLoop, queue, arginfo_class_PhpPoll_EventLoop_queue, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, defer, arginfo_class_PhpPoll_EventLoop_defer, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, delay, arginfo_class_PhpPoll_EventLoop_delay, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, repeat, arginfo_class_PhpPoll_EventLoop_repeat, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, onReadable, arginfo_class_PhpPoll_EventLoop_onReadable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, onWritable, arginfo_class_PhpPoll_EventLoop_onWritable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, onSignal, arginfo_class_PhpPoll_EventLoop_onSignal, ZEND_ACC_PUBLIC)
	ZEND_ME(PhpPoll_EventLoop, enable, arginfo_class_PhpPoll_EventLoop_enable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, disable, arginfo_class_PhpPoll_EventLoop_disable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, reference, arginfo_class_PhpPoll_EventLoop_reference, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, unreference, arginfo_class_PhpPoll_EventLoop_unreference, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, cancel, arginfo_class_PhpPoll_EventLoop_cancel, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, setErrorHandler, arginfo_class_PhpPoll_EventLoop_setErrorHandler, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, getErrorHandler, arginfo_class_PhpPoll_EventLoop_getErrorHandler, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, getIdentifiers, arginfo_class_PhpPoll_EventLoop_getIdentifiers, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, getTypeName, arginfo_class_PhpPoll_EventLoop_getTypeName, ZEND_ACC_PROTECTED|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, isEnabled, arginfo_class_PhpPoll_EventLoop_isEnabled, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_EventLoop, isReferenced, arginfo_class_PhpPoll_EventLoop_isReferenced, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("throwInvalidIdentifier", NULL, arginfo_class_PhpPoll_EventLoop_throwInvalidIdentifier, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("throwInvalidIdentifier", NULL, arginfo_class_PhpPoll_EventLoop_throwInvalidIdentifier, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("throwNonNullReturn", NULL, arginfo_class_PhpPoll_EventLoop_throwNonNullReturn, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("throwNonNullReturn", NULL, arginfo_class_PhpPoll_EventLoop_throwNonNullReturn, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("throwUncaught", NULL, arginfo_class_PhpPoll_EventLoop_throwUncaught, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("throwUncaught", NULL, arginfo_class_PhpPoll_EventLoop_throwUncaught, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("throwDeadlock", NULL, arginfo_class_PhpPoll_EventLoop_throwDeadlock, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("throwDeadlock", NULL, arginfo_class_PhpPoll_EventLoop_throwDeadlock, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("clearFiberLocals", NULL, arginfo_class_PhpPoll_EventLoop_clearFiberLocals, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("clearFiberLocals", NULL, arginfo_class_PhpPoll_EventLoop_clearFiberLocals, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
	ZEND_FE_END
};

static const zend_function_entry class_PhpPoll_Suspension_methods[] = {
	ZEND_ME(PhpPoll_Suspension, __construct, arginfo_class_PhpPoll_Suspension___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(PhpPoll_Suspension, suspend, arginfo_class_PhpPoll_Suspension_suspend, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Suspension, resume, arginfo_class_PhpPoll_Suspension_resume, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Suspension, throw, arginfo_class_PhpPoll_Suspension_throw, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_FE_END
};

static const zend_function_entry class_PhpPoll_Internal_Dispatcher_methods[] = {
	ZEND_ME(PhpPoll_Internal_Dispatcher, __construct, arginfo_class_PhpPoll_Internal_Dispatcher___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(PhpPoll_Internal_Dispatcher, run, arginfo_class_PhpPoll_Internal_Dispatcher_run, ZEND_ACC_PRIVATE|ZEND_ACC_STATIC)
	ZEND_FE_END
};

static const zend_function_entry class_PhpPoll_Internal_ReactLoopBase_methods[] = {
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, __construct, arginfo_class_PhpPoll_Internal_ReactLoopBase___construct, ZEND_ACC_PROTECTED)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, addReadStream, arginfo_class_PhpPoll_Internal_ReactLoopBase_addReadStream, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, addWriteStream, arginfo_class_PhpPoll_Internal_ReactLoopBase_addWriteStream, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, removeReadStream, arginfo_class_PhpPoll_Internal_ReactLoopBase_removeReadStream, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, removeWriteStream, arginfo_class_PhpPoll_Internal_ReactLoopBase_removeWriteStream, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, addTimer, arginfo_class_PhpPoll_Internal_ReactLoopBase_addTimer, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, addPeriodicTimer, arginfo_class_PhpPoll_Internal_ReactLoopBase_addPeriodicTimer, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, cancelTimer, arginfo_class_PhpPoll_Internal_ReactLoopBase_cancelTimer, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, futureTick, arginfo_class_PhpPoll_Internal_ReactLoopBase_futureTick, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, addSignal, arginfo_class_PhpPoll_Internal_ReactLoopBase_addSignal, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, removeSignal, arginfo_class_PhpPoll_Internal_ReactLoopBase_removeSignal, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, run, arginfo_class_PhpPoll_Internal_ReactLoopBase_run, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactLoopBase, stop, arginfo_class_PhpPoll_Internal_ReactLoopBase_stop, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_FE_END
};

static const zend_function_entry class_PhpPoll_Internal_ReactTimerBase_methods[] = {
	ZEND_ME(PhpPoll_Internal_ReactTimerBase, __construct, arginfo_class_PhpPoll_Internal_ReactTimerBase___construct, ZEND_ACC_PRIVATE)
	ZEND_ME(PhpPoll_Internal_ReactTimerBase, getInterval, arginfo_class_PhpPoll_Internal_ReactTimerBase_getInterval, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactTimerBase, getCallback, arginfo_class_PhpPoll_Internal_ReactTimerBase_getCallback, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_ReactTimerBase, isPeriodic, arginfo_class_PhpPoll_Internal_ReactTimerBase_isPeriodic, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_FE_END
};

static const zend_function_entry class_PhpPoll_Internal_WorkermanLoopBase_methods[] = {
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, __construct, arginfo_class_PhpPoll_Internal_WorkermanLoopBase___construct, ZEND_ACC_PUBLIC)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, delay, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_delay, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, repeat, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_repeat, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, offDelay, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offDelay, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("offRepeat", zim_PhpPoll_Internal_WorkermanLoopBase_offDelay, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offRepeat, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL, NULL, NULL)
#else
	ZEND_RAW_FENTRY("offRepeat", zim_PhpPoll_Internal_WorkermanLoopBase_offDelay, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offRepeat, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
#endif
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, deleteAllTimer, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_deleteAllTimer, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, getTimerCount, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_getTimerCount, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, onReadable, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_onReadable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, onWritable, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_onWritable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, offReadable, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offReadable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, offWritable, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_offWritable, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, setKeptAlive, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_setKeptAlive, ZEND_ACC_PROTECTED|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, run, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_run, ZEND_ACC_PUBLIC|ZEND_ACC_FINAL)
	ZEND_ME(PhpPoll_Internal_WorkermanLoopBase, stop, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_stop, ZEND_ACC_PUBLIC)
#if (PHP_VERSION_ID >= 80400)
	ZEND_RAW_FENTRY("handleError", NULL, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_handleError, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT, NULL, NULL)
#else
	ZEND_RAW_FENTRY("handleError", NULL, arginfo_class_PhpPoll_Internal_WorkermanLoopBase_handleError, ZEND_ACC_PROTECTED|ZEND_ACC_ABSTRACT)
#endif
	ZEND_FE_END
};

static zend_class_entry *register_class_PhpPoll_EventLoop(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll", "EventLoop", class_PhpPoll_EventLoop_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}

static zend_class_entry *register_class_PhpPoll_Suspension(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll", "Suspension", class_PhpPoll_Suspension_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}

static zend_class_entry *register_class_PhpPoll_Internal_Dispatcher(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll\\Internal", "Dispatcher", class_PhpPoll_Internal_Dispatcher_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_FINAL|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}

static zend_class_entry *register_class_PhpPoll_Internal_ReactLoopBase(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll\\Internal", "ReactLoopBase", class_PhpPoll_Internal_ReactLoopBase_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}

static zend_class_entry *register_class_PhpPoll_Internal_ReactTimerBase(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll\\Internal", "ReactTimerBase", class_PhpPoll_Internal_ReactTimerBase_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}

static zend_class_entry *register_class_PhpPoll_Internal_WorkermanLoopBase(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "PhpPoll\\Internal", "WorkermanLoopBase", class_PhpPoll_Internal_WorkermanLoopBase_methods);
#if (PHP_VERSION_ID >= 80400)
	class_entry = zend_register_internal_class_with_flags(&ce, NULL, ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE);
#else
	class_entry = zend_register_internal_class_ex(&ce, NULL);
	class_entry->ce_flags |= ZEND_ACC_ABSTRACT|ZEND_ACC_NO_DYNAMIC_PROPERTIES|ZEND_ACC_NOT_SERIALIZABLE;
#endif

	return class_entry;
}
